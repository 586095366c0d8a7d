"""The Walled Sidelines."""

from collections.abc import Iterator

from pbbl.rules.hooks import Reminder
from pbbl.rules.money import K
from pbbl.rules.sides import Side
from pbbl.rules.stadiums.ground import PieceStatus
from pbbl.rules.stadiums.upgrade import Cancellation, Upgrade
from pbbl.rules.stadiums.venue import PushedOff, Venue

_AGAINST_THE_WALL = PushedOff(hits_the_wall=True)


class WalledSidelines(Upgrade):
    """A low wall keeps both players and ball out of the crowd."""

    key = "walled-sidelines"
    name = "Walled Sidelines"
    kind = "stadium"
    price = 120 * K
    effect = (
        "A player pushed off stays in his square, prone, and takes an armour roll. The ball can "
        "come back off the wall."
    )
    rulings = (
        (
            "The wall runs round all four edges, so no player reaches a stand. Kick-offs and "
            "field goals clear it."
        ),
    )
    cancellation = Cancellation(
        upgrades=("terracing", "grandstand", "stadium"),
        reason="no player is pushed into the crowd",
        part="the pushed-off effect",
    )
    priority = -1  # It has the last word on a player who is pushed off.

    def pushed_off(self, fate: PushedOff, side: Side, stand: PieceStatus | None) -> PushedOff:
        return _AGAINST_THE_WALL

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        yield Reminder(
            "crowd",
            self.name,
            "A ball thrown or punted out comes back D3 squares on a D6 of 3+; "
            "one that bounces out comes back 1. Use the throw-in template.",
        )
        yield Reminder("crowd", self.name, f"A player pushed off {_AGAINST_THE_WALL}.")
