"""The Stadium."""

from collections.abc import Iterator
from typing import Self

from pbbl.rules.dice import TWO_D6, chance_of_at_least
from pbbl.rules.hooks import Reminder, RollFor
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import Item, K, gold
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side
from pbbl.rules.stadiums import crowd
from pbbl.rules.stadiums.ground import GroundStatus, PieceStatus
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.venue import PushedOff, Venue
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.stadiums.worth.outlook import HALVES, Outlook

CONSTRUCTION_NEEDED = 250 * K
AWE_RESISTED_ON = 7

_EFFECT = (
    "On every edge your players come back on 5+ and visitors take +1 to injury. It helps you "
    "argue the call, and each half you gain a re-roll on 9+."
)


class Stadium(Upgrade):
    """The best of each stand on every edge, and a sight that awes visitors."""

    key = "stadium"
    name = "Stadium"
    kind = "construction"
    is_all_counted = True
    price = 300 * K
    seats = 60_000
    effect = f"{_EFFECT} Visitors with no Stadium lose a re-roll each half unless they roll 7+."
    rulings = (
        (
            "It absorbs the stands: their effects end, their seats become its own, and it takes "
            "the oldest one's age. No stand can be added to it."
        ),
    )
    ours = (
        (
            "The league's copy of the text has lost the Stadium's price, seats and effects. These "
            "are from the page that it was copied from, but for the bonus to argue, which is ours."
        ),
    )
    absorbs = "stand"
    can_collapse = True
    opening_is_news = True
    gains_a_reroll_on = 9

    def as_read_by(self, rules: Rules) -> Self:
        return self if rules.awe_roll else self.but(effect=_EFFECT)

    def details(self, rules: Rules) -> list[str]:
        return [f"It needs {gold(CONSTRUCTION_NEEDED)} of usable construction at list price."]

    def obstacle_to_buying(self, ground: GroundStatus) -> str:
        missing = CONSTRUCTION_NEEDED - ground.construction
        return f"Needs {gold(missing)} more of construction." if missing > 0 else ""

    def awes_the_visitors(self, venue: Venue) -> bool:
        """Whether the visitors roll for awe. They do not if they have a Stadium of their own."""
        return venue.rules.awe_roll and not venue.away.has(self.key)

    def at_half(self, match: MatchState, cause: str) -> None:
        crowd.roar(match, cause, target=self.gains_a_reroll_on)
        if not self.awes_the_visitors(match.venue):
            return
        away = match.away
        prompt = Prompt(
            rule="awe",
            title="The awe roll",
            hint=f"{away.name} lose a re-roll for the half unless they roll {AWE_RESISTED_ON}+.",
            side="away",
            cause=cause,
            dice=TWO_D6,
        )
        reply = match.offer(prompt)
        if reply and reply.total < AWE_RESISTED_ON:
            away.reroll_changes.append(Item("awe", -1))
            match.credit("awe")
            match.note(reply, f"{away.name} are awed: −1 re-roll.")
        elif reply:
            match.note(reply, f"{away.name} are not awed.")

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        yield crowd.roar_figure(outlook, target=self.gains_a_reroll_on)
        grounds = outlook.circumstances.visitors_grounds
        venues = (Venue(outlook.rules, outlook.ground, away=ground) for ground in grounds)
        must_roll = sum(map(self.awes_the_visitors, venues)) / len(grounds)
        fails = 1 - chance_of_at_least(AWE_RESISTED_ON, TWO_D6)
        yield Figure(
            key="awe",
            label="Re-rolls that awed visitors lose, on average",
            value=outlook.in_a_season(HALVES * must_roll * fails),
            unit="number",
            better="more",
            side="away",
            is_for_a_season=True,
        )

    def modifier(self, venue: Venue, roll: RollFor) -> int:
        return venue.rules.stadium_argue_bonus if roll == RollFor("argue", "home") else 0

    def pushed_off(self, fate: PushedOff, side: Side, stand: PieceStatus | None) -> PushedOff:
        if side == "home":
            return PushedOff(comes_back_on=crowd.COMES_BACK_ON, by_the_template=True)
        return PushedOff(injury_bonus=1)

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        yield crowd.roar_reminder(self.name, target=self.gains_a_reroll_on)
        if self.awes_the_visitors(venue):
            text = f"Visitors with no Stadium lose a re-roll unless a 2D6 is {AWE_RESISTED_ON}+."
            yield Reminder("half", self.name, text)
        if bonus := venue.argue_bonus("home"):
            yield Reminder("play", self.name, f"Home adds {bonus} to argue the call.")
        if not venue.has_walls:
            home = venue.pushed_off("home")
            away = venue.pushed_off("away")
            yield Reminder("crowd", self.name, f"A home player pushed off any edge {home}.")
            yield Reminder("crowd", self.name, f"A visitor pushed off any edge {away}.")
