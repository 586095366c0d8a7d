"""Each figure in the shop, against many matches that the referee plays with seeded dice."""

import re
from collections import defaultdict
from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest

from pbbl.rules.dice import Roll
from pbbl.rules.house.rule import Conditions, Effect, HouseRule
from pbbl.rules.match import preview, referee
from pbbl.rules.match.credits import credits_of
from pbbl.rules.match.events import Answer, Event
from pbbl.rules.match.kick_off_results import KickOff
from pbbl.rules.match.kick_off_table import TABLE
from pbbl.rules.match.prompts import PromptQueue, Reply
from pbbl.rules.match.snapshot import Entrant, Snapshot
from pbbl.rules.presets import TO_THE_LETTER
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.ground import EDGES, Ground, Piece, Pitch, ground_status
from pbbl.rules.stadiums.inventions import Invention
from pbbl.rules.stadiums.pitch import biting
from pbbl.rules.stadiums.upgrades.stewarding import CROWD_VIOLENCE
from pbbl.rules.stadiums.upkeep import liabilities
from pbbl.rules.stadiums.worth.appraisal import Appraiser
from pbbl.rules.stadiums.worth.measures import figures_of
from pbbl.rules.stadiums.worth.outlook import Circumstances, Outlook, Sample, Visitor
from tests.support import events as e
from tests.support.values import MOAT, RULES, K, Paper, ground_with, offer_of, roster_of

MATCHES = 900
EARNING = RULES.but(seat_income=10 * K, fans="classic", reroll_upkeep=True)
HOME = roster_of("goblin", {"goblin": 10, "looney": 1}, "h", fan_factor=8, rerolls=3)
RIVALS = [
    (roster_of("human", prefix="a", fan_factor=9), Ground()),
    (
        roster_of("dwarf", {"blocker": 10, "deathroller": 1}, "a", fan_factor=4),
        Ground((Piece(1, "stadium"),)),
    ),
]
SAMPLES = tuple(
    Sample({"touchdowns": home, "field_goals": kicked}, {"touchdowns": away, "field_goals": 0})
    for home, kicked, away in [(0, 0, 0), (2, 0, 1), (1, 1, 3), (4, 0, 2)] * 2
)
FAIR = Invention(
    "fair",
    "Fair",
    "homefield",
    50 * K,
    "",
    rules=(
        HouseRule("after", "owner", (Effect("gold", 10 * K, times="roll"),), roll="D3"),
        HouseRule("score", "scorer", (Effect("gold", 5 * K),)),
        HouseRule("half", "owner", (Effect("rerolls", on=(5, 6)),), roll="D6"),
        HouseRule("after", "winner", (Effect("gold", K, times="gate", per=10),)),
        HouseRule(
            "drive",
            "owner",
            (Effect("gold", 2 * K),),
            conditions=Conditions(opponent_lacks=("stadium",), weather=("nice",)),
        ),
    ),
)
GROUNDS = {
    "stands": (
        EARNING,
        *("not-so-grandstand", "not-so-grandstand", "terracing", "grandstand", "floodlights"),
        *("stewarding", "player-searches", "sprinklers", "icon-of-the-chaos-gods"),
    ),
    "stadium": (
        EARNING.but(**TO_THE_LETTER),
        *("stadium", "capacity-expansion", "dugout-facilities", "training-room", "sand-surface"),
        *("air-conditioning", "central-heating", "undersoil-heating", "underworld-contacts"),
    ),
    "walls": (
        RULES,
        *("high-walls", "glass-roof", "walled-sidelines", "astrogranite"),
        *("sloping-field", "stream", "trees", "stumps"),
    ),
    "invention": (EARNING.but(inventions=(FAIR,)), "high-walls", "opaque-roof", "fair"),
}


def circumstances(rules):
    visitors = tuple(
        Visitor(
            roster.race_key,
            roster.fan_factor,
            ground=ground,
            secret_weapons=tuple(p.position.key for p in roster.fit if "Secret Weapon" in p.skills),
        )
        for roster, ground in RIVALS
    )
    return Circumstances(
        rules=rules, roster=HOME, visitors=visitors, home_matches=1, own_samples=SAMPLES
    )


def rolling_as_asked(chance):
    class Queue(PromptQueue):
        """Answers each prompt when it is put, so that one reading of the log plays the match."""

        def __init__(self, *args):
            super().__init__(*args)
            self.replies = {}

        def ask(self, prompt):
            prompt = self._as_put(prompt)
            if prompt.key not in self.replies:
                answer = self.answer_to(prompt)
                self.replies[prompt.key] = answer and Reply(Event("x", answer), prompt, answer)
            return self.replies[prompt.key] or super().ask(prompt)

        def recall(self, prompt):
            return self.ask(prompt) if prompt.rule == "argue" else None

        def answer_to(self, prompt):
            if prompt.dice:
                return prompt.rolled(Roll(sum(chance.randint(1, n) for n in prompt.dice.sides)))
            choices = [each for each in prompt.choices if each not in ("any", "none", "off")]
            if prompt.rule == "weapon" or not choices:
                return None
            return Answer(prompt.key, prompt.title, choice=chance.choice(choices))

    return Queue


def play(ground, rules, chance):
    roster, their_ground = chance.choice(RIVALS)
    sample = chance.choice(SAMPLES)
    home = Entrant("Home", HOME, 0, ground)
    snapshot = Snapshot("m", rules, home, Entrant("Away", roster, 0, their_ground))
    plays = [
        e.Pushed("home", "h4", chance.choice(list(EDGES))),
        e.Pushed("away", "a4", chance.choice(list(EDGES))),
        e.SentOff("home", "h3"),
        *(e.Requested(rule.key) for rule in snapshot.venue.in_force if rule.on_request),
        *[e.Feat("touchdown", "home", "h1")] * sample.home["touchdowns"],
        *[e.Feat("touchdown", "away", "a1")] * sample.away["touchdowns"],
        *[e.Feat("field_goal", "home", "h1")] * sample.home["field_goals"],
        e.KnockedOut("home", "h2"),
        e.NewHalf(2),
        e.FinalWhistle(),
    ]
    return referee.referee(snapshot, [Event(f"e{n}", each) for n, each in enumerate(plays)])


def observed(state, chance, kick_offs):
    """Returns what happened, under the keys of the figures. Some things do not always come up."""
    rules = state.snapshot.rules
    told = " ".join(line.text for line in state.timeline)
    replies = [each for each in state.prompts.replies.values() if each]
    table = [TABLE[each.total][0] for each in replies if each.prompt.rule == "kick_off"]
    stopped = told.count("The stewards stop it")
    gold = {item.label: item.amount for item in state.home.gold}
    bills = liabilities(state.snapshot.home.ground, 3, HOME.race.reroll_cost, rules)
    found = {
        f"weather:{state.opening_weather}": 1,
        "seat_income": gold.get("Seat income", 0),
        "seats": state.gate.seats,
        "gate": state.gate.admitted,
        "turned_away": state.gate.turned_away > 0,
        "collapse": bool(state.repairs),
        "repairs": sum(debt.amount for debt in state.repairs),
        "roar": told.count("gain a re-roll from the crowd"),
        "awe": told.count("are awed"),
        "stopped": stopped,
        "violence": (sum(each in CROWD_VIOLENCE for each in table) - stopped) / kick_offs,
        "planks": table.count(KickOff.PITCH_INVASION),
        "caught:home": "H11 of Home is caught" in told,
        "caught:star": "H11 of Home is caught" in told,  # A Looney needs the same roll.
        "caught:away": "A11 of Away is caught" in told,
        "comes_back": "H4 comes back" in told,
        "crowd_injury": "He takes +1 to injury" in told,
        "hits_the_wall": "He is prone in his square" in told,
        "wakes_up": "H2 comes round" in told,
        "argue": "The referee relents: H3" in told,
        "cards": int(re.search(r"Home draw (\d) card", told)[1]),
        "reroll_bills": sum(
            bill.charge(rules.upkeep, rules.tables, chance.randint(1, 6)).amount
            for bill in bills
            if not bill.piece
        ),
        "downhill": state.for_the_match.get("Downhill") == "Home",
        "flow": state.for_the_drive.get("Stream") == "to the home end",
        "off_the_wall": None
        if "bounced" in {r.choice for r in replies}
        else "hits the wall" in told,
        "trees": sum(each.kind == "tree" for each in state.obstacles),
        "stumps": sum(each.kind == "stump" for each in state.obstacles),
    }
    if drift := re.search(r"The ball drifts (\d)", told):
        found["drift"] = int(drift[1])
    if kind := re.search(r"It is a (\w+) pass", told):
        found[f"tree:{kind[1]}"] = "The tree knocks" in told
    return found | of_the_pitch(state, replies) | of_the_fair(state)


def of_the_pitch(state, replies):
    wear = state.wear
    found = {}
    if tending := next((each for each in replies if each.prompt.rule == "tending"), None):
        found[f"groundskeeper:{wear.steps[-1][0]}"] = tending.total
        wear = wear.but(steps=wear.steps[:-1])
    worn = wear.worn(state.snapshot.venue.ground.pitch)
    for track in ("dry", "wet", "icy", "cut"):
        found[f"pitch:{track}"] = worn.level(track)
        found[f"bites:{track}"] = track in biting(worn, state.snapshot.rules)
    return found


def of_the_fair(state):
    found = {}
    for side in ("home", "away"):
        found[f"fair:{side}"] = sum(item.amount for item in state.side(side).from_rules.gold)
    rerolls = (each for each in credits_of(state) if each.service == "rerolls")
    return found | {"fair:2.0:home": sum(each.amount for each in rerolls)}


def expected(figures):
    """An invention's several payments are checked as one sum for each side."""
    found = defaultdict(float)
    for key, figure in figures.items():
        is_a_payment = key.startswith("fair") and figure.unit == "gold"
        found[f"fair:{figure.side}" if is_a_payment else key] += figure.value
    return found


@pytest.mark.parametrize("name", GROUNDS)
def test_every_figure_is_what_the_referee_gives_on_average(name, monkeypatch):
    chance = Random(name)
    monkeypatch.setattr(referee, "PromptQueue", rolling_as_asked(chance))
    rules, *keys = GROUNDS[name]
    pieces = tuple(Piece(number, key) for number, key in enumerate(keys, start=1))
    ground = Ground(pieces, pitch=Pitch(dry=6, wet=2, icy=2, cut=4))
    given = circumstances(rules)
    matches = [
        observed(play(ground, rules, chance), chance, given.kick_offs) for _ in range(MATCHES)
    ]

    figures = expected(figures_of(Outlook(given, ground_status(ground, rules))))
    assert {key for each in matches for key in each if key.startswith("weather")} <= figures.keys()
    faults = []
    for key, figure in figures.items():
        otherwise = 0 if key.startswith("weather") else None
        seen = [value for each in matches if (value := each.get(key, otherwise)) is not None]
        if not seen and key.startswith("groundskeeper"):  # The surface holds that track.
            continue
        allowed = 3.5 * pstdev(map(float, seen)) / sqrt(len(seen)) + 0.002 * max(1, figure)
        if abs(fmean(seen) - figure) > allowed:
            faults.append(f"{key}: {fmean(seen)} was played, and {figure} foretold")
    assert not faults


def test_those_grounds_hold_all_that_is_sold():
    sold = {key for key, each in built_in_upgrades().items() if each.kind != "contingent"}
    assert sold <= {key for _, *keys in GROUNDS.values() for key in keys}


def appraise(key, *built, rules=RULES, **options):
    ground = ground_with(*built, rules=rules)
    given = Circumstances(rules=rules, roster=HOME, visitors=(Visitor("human", 9),), **options)
    return Appraiser(ground, given).of_offer(offer_of(key, ground, rules))


def test_floodlights_are_the_chance_of_fog_and_what_they_make_of_it():
    worth = appraise("floodlights")
    assert list(map(str, worth.changes)) == [
        "Fog at kick-off: 5.6% → 0%",
        "Mist at kick-off: 5.6% → 11.1%",
    ]
    assert worth.payback == "It earns no gold, so it never pays for itself."
    assert [each.cost // K for each in worth.balances[:3]] == [77, 91, 112]


@pytest.mark.parametrize(
    ("key", "built"),
    [
        ("floodlights", ("high-walls", "glass-roof")),
        ("sprinklers", ("astrogranite",)),
        ("underworld-contacts", ("icon-of-the-chaos-gods",)),
        ("capacity-expansion", ()),
        ("not-so-grandstand", ()),
    ],
)
def test_it_says_what_is_of_no_use(key, built):
    assert appraise(key, *built).why_it_is_of_no_use.startswith("Of no use to you now")


def test_what_is_only_words_is_never_called_useless():
    worth = appraise("moat", rules=RULES.but(inventions=(MOAT.but(key="moat", price=K),)))
    assert not worth.is_of_no_use
    assert worth.payback == "It earns no gold that the site can count."


def test_a_roof_is_appraised_with_its_walls():
    assert appraise("glass-roof").price == 300 * K
    assert appraise("glass-roof", "high-walls").price == 200 * K


def test_it_pays_back_and_then_its_upkeep_overtakes_it():
    stall = FAIR.but(price=100 * K, rules=(HouseRule("after", "owner", (Effect("gold", 10 * K),)),))
    worth = appraise("fair", rules=RULES.but(inventions=(stall,)), home_matches=7)
    assert [(each.cost // K, each.earned // K) for each in worth.balances[:2]] == [
        (110, 70),
        (130, 140),
    ]
    assert worth.payback == (
        "It brings in about 70k a season, and pays for itself in its 2nd season. "
        "From its 8th, its upkeep is more than that."
    )


def test_gold_that_depends_on_the_order_of_play_is_given_as_a_chance_and_not_priced():
    late = Conditions(half=(2,))
    rule = HouseRule("score", "scorer", (Effect("gold", K, on=(6, 6)),), roll="D6", conditions=late)
    worth = appraise("fair", rules=RULES.but(inventions=(FAIR.but(rules=(rule,)),)))
    assert [each.would_be for each in worth.changes] == ["16.7%"]
    assert not worth.earns_gold and "cannot tell" in worth.payback


def test_the_likely_gate_stops_at_the_seats():
    big = roster_of("orc", prefix="h", fan_factor=12)
    gate = preview.likely_gate(Paper(home=big, away=roster_of("human", fan_factor=9)).state)
    assert (gate.low, gate.high) == (31_000, 35_000)
    assert gate.sells_out == pytest.approx(721 / 1296)  # 14 or more on 4D6.


def with_rule(rule, **settings):
    invention = FAIR.but(rules=(rule,))
    return appraise("fair", rules=RULES.but(inventions=(invention,), **settings))


PAID = (Effect("gold", 100 * K),)


@pytest.mark.parametrize(
    "rule",
    [
        HouseRule("before", "owner", (Effect("modify", 3, "winnings"),)),
        HouseRule("before", "owner", (Effect("fans", 40),)),
        HouseRule("close", "owner", (Effect("modify", 3, "upkeep"),)),
        HouseRule("after", "owner", PAID, conditions=Conditions(kinds=("playoff",))),
        HouseRule("after", "owner", PAID, conditions=Conditions(at_least=(("touchdowns", 3),))),
        HouseRule("after", "owner", (Effect("gold", K, times="field_goals"),)),
    ],
)
def test_what_may_earn_gold_in_ways_that_cannot_be_counted_is_not_written_off(rule):
    worth = with_rule(rule)
    assert not worth.is_of_no_use and "cannot tell" in worth.payback


def test_a_rule_for_another_race_is_of_no_use():
    rule = HouseRule("after", "owner", PAID, conditions=Conditions(races=("orc",)))
    assert with_rule(rule).is_of_no_use


def test_gold_at_the_purchase_counts_once():
    worth = with_rule(HouseRule("purchase", "owner", PAID))
    assert worth.payback == "It brings in about 100k once, and pays for itself in its 1st season."
    assert {each.earned for each in worth.balances} == {100 * K}
