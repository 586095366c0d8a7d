"""The three stands, each of which fills one edge of the pitch."""

from collections.abc import Iterator
from typing import Self

from pbbl.rules.hooks import Reminder, RollFor
from pbbl.rules.match import stands
from pbbl.rules.match.kick_off_results import KickOff
from pbbl.rules.match.kick_off_table import chance_of_a_result
from pbbl.rules.match.state import MatchState, Score
from pbbl.rules.money import K
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side
from pbbl.rules.stadiums import collapse, crowd
from pbbl.rules.stadiums.ground import PieceStatus
from pbbl.rules.stadiums.upgrade import PRICE_AND_SEATS, Overlap, Upgrade
from pbbl.rules.stadiums.venue import PushedOff, Venue
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.stadiums.worth.outlook import Outlook


class Stand(Upgrade):
    """An upgrade that fills one edge. However many a ground has, its rule is in force once."""

    kind = "construction"
    is_all_counted = True
    group = "stand"
    ours = (PRICE_AND_SEATS,)
    can_collapse = True

    def is_this_stand(self, stand: PieceStatus | None) -> bool:
        """Whether that piece is one of this upgrade."""
        return stand is not None and stand.upgrade.key == self.key


class NotSoGrandstand(Stand):
    """The cheapest stand, which any touchdown may bring down."""

    key = "not-so-grandstand"
    name = "Not-so-Grandstand"
    price = 60 * K
    seats = 5_000
    effect = (
        "A player of either team whom a Pitch Invasion hits takes an injury roll at +1, from the "
        "loose planks. It may collapse after any touchdown."
    )
    rulings = ("The injury roll takes the place of being stunned. A casualty is the crowd's.",)
    repair_after_a_score = collapse.REPAIR
    overlap = Overlap(key, "Pitch Invasion gets +1 only once")

    def as_read_by(self, rules: Rules) -> Self:
        if rules.invasion_bonus == "injury":
            return self
        return self.but(
            effect=(
                "Loose planks add 1 to Pitch Invasion rolls against both teams. It may collapse "
                "after any touchdown."
            ),
            rulings=("A Pitch Invasion has no injury roll, so the bonus goes on its D6.",),
        )

    def after_score(self, match: MatchState, score: Score) -> None:
        if score.shakes_the_stands:
            stands.shake(match, self, score.event)

    def modifier(self, venue: Venue, roll: RollFor) -> int:
        if venue.rules.invasion_bonus == "injury":
            return 1 if roll.purpose == "invasion_injury" else 0
        return 1 if roll.result == KickOff.PITCH_INVASION else 0

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        invasions = outlook.circumstances.kick_offs * chance_of_a_result(KickOff.PITCH_INVASION)
        yield Figure(
            key="planks",
            label="Pitch Invasions that its planks make worse, on average",
            value=outlook.in_a_season(invasions),
            unit="number",
            better="less",
            is_for_a_season=True,
        )

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        rules = venue.rules
        if rules.invasion_bonus == "injury":
            text = "A player whom a Pitch Invasion hits takes an injury roll at +1."
        else:
            text = "+1 to Pitch Invasion rolls against both teams."
        yield Reminder("drive", self.name, text)
        odds = "; ".join(f"{band.span}: {band.result} or less" for band in rules.tables.collapse)
        scores = "scores" if rules.collapse_after_field_goals else "touchdowns"
        yield Reminder(
            "touchdown",
            self.name,
            f"After a touchdown each rolls 2D6, and may collapse, by {scores} so far ({odds}). "
            "If one falls, a 2D6 says which team loses 1 Fan Factor: home on 2–7, the visitors "
            "on 8–12.",
        )


class Terracing(Stand):
    """A stand whose fans are hard on visitors and on the referee."""

    key = "terracing"
    name = "Terracing"
    price = 100 * K
    seats = 15_000
    effect = (
        "A visitor pushed into this edge takes +1 to injury. You add 1 when you argue the call."
    )
    overlap = Overlap(key, "arguing the call gets +1 only once")

    def modifier(self, venue: Venue, roll: RollFor) -> int:
        return 1 if roll == RollFor("argue", "home") else 0

    def pushed_off(self, fate: PushedOff, side: Side, stand: PieceStatus | None) -> PushedOff:
        if side == "away" and self.is_this_stand(stand):
            return PushedOff(injury_bonus=1)
        return fate

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        if venue.has_arguing:
            yield Reminder("play", self.name, "Home adds 1 to argue the call.")


class Grandstand(Stand):
    """A stand whose fans look after their own."""

    key = "grandstand"
    name = "Grandstand"
    price = 150 * K
    seats = 40_000
    effect = (
        "Your player pushed into this edge comes back on 5+. Each half you gain a re-roll on a "
        "2D6 of 10+."
    )
    rulings = ("He comes back unhurt, to the square that he left.",)
    overlap = Overlap(key, "there is one roll for a re-roll each half")
    gains_a_reroll_on = 10

    def at_half(self, match: MatchState, cause: str) -> None:
        crowd.roar(match, cause, target=self.gains_a_reroll_on)

    def pushed_off(self, fate: PushedOff, side: Side, stand: PieceStatus | None) -> PushedOff:
        if side == "home" and self.is_this_stand(stand):
            return PushedOff(comes_back_on=crowd.COMES_BACK_ON)
        return fate

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        yield crowd.roar_reminder(self.name, target=self.gains_a_reroll_on)

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        yield crowd.roar_figure(outlook, target=self.gains_a_reroll_on)
