"""Short ways to write the rules' values."""

from itertools import count

from pbbl.rules.dice import Roll
from pbbl.rules.match.events import Answer, Event
from pbbl.rules.match.referee import referee
from pbbl.rules.match.snapshot import Entrant, Snapshot
from pbbl.rules.races import RACES
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import effects, shop
from pbbl.rules.stadiums.ground import Ground
from pbbl.rules.stadiums.inventions import Invention
from pbbl.rules.teams.draft import Draft, Pick
from pbbl.rules.teams.player import rookie
from pbbl.rules.teams.roster import Roster

K = 1_000
RICH = 10_000 * K
RULES = Rules()
MOAT = Invention(
    "", "Moat", "construction", 0, "Anyone pushed off is soaked.", 2_000, moment="crowd"
)


def position(race, key):
    return next(each for each in RACES[race].positions if each.key == key)


def draft_of(race, players=None, kicker=False, **assets):
    players = players or {RACES[race].line[0].key: 11}
    picks = [Pick(position(race, key)) for key, n in players.items() for _ in range(n)]
    picks[-1] = picks[-1].but(is_kicker=kicker)
    return Draft(RACES[race], tuple(picks), assets)


def roster_of(race, players=None, prefix="p", **assets):
    picks = draft_of(race, players).picks
    squad = (
        rookie(pick.position, id=f"{prefix}{n}", number=n, name=f"{prefix.upper()}{n}")
        for n, pick in enumerate(picks, start=1)
    )
    return Roster(race, tuple(squad), **assets)


def offer_of(upgrade, ground, rules=RULES, treasury=RICH, **options):
    return shop.offer(rules.catalogue[upgrade], ground, rules, treasury=treasury, **options)


def ground_with(*upgrades, on=None, rules=RULES):
    ground = on or Ground()
    for upgrade in upgrades:
        offer = offer_of(upgrade, ground, rules)
        assert not offer.obstacle, offer.obstacle
        ground = effects.fold(ground, offer.effects)
    return ground


class Paper:
    """A match with no database. The home players are h1 to h11, and the visitors a1 to a11."""

    def __init__(self, ground=None, rules=RULES, home=None, away=None, treasury=0, **snapshot):
        self.snapshot = Snapshot(
            "m",
            rules,
            Entrant("Home", home or roster_of("orc", prefix="h"), treasury, ground or Ground()),
            Entrant("Away", away or roster_of("human", prefix="a"), treasury, Ground()),
            **snapshot,
        )
        self.log, self._ids = [], count(1)

    @property
    def state(self):
        return referee(self.snapshot, self.log)

    @property
    def due(self):
        return [prompt.rule for prompt in self.state.due]

    def add(self, body, **placing):
        self.log.append(Event(f"e{next(self._ids)}", body, **placing))
        return self.log[-1].id

    def answer(self, rule, value, side=None):
        state = self.state
        asked = state.due + state.prompts.open[::-1]
        prompt = next(p for p in asked if p.rule == rule and side in (None, p.side))
        said = {"roll": Roll(value)} if isinstance(value, int) else {"choice": value}
        said = value if isinstance(value, dict) else said
        answer = Answer(prompt.key, prompt.title, **said)
        answer = prompt.rolled(answer.roll) if answer.roll else answer
        assert not prompt.objection(answer)
        return self.add(answer)

    def answer_the_rest(self):
        """With the highest dice, or else the first choice. The weather is Nice."""
        while due := self.state.due:
            prompt = due[0]
            value = prompt.dice.totals[-1] if prompt.is_plain_roll else next(iter(prompt.choices))
            self.answer(prompt.rule, 7 if prompt.rule == "weather" else value, prompt.side)
        return self
