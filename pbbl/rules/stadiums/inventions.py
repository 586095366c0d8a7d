"""A league's own upgrades: stored as data, and played by one class."""

from pbbl.rules.hooks import MOMENTS, Moment
from pbbl.rules.stadiums.upgrade import Kind, Upgrade
from pbbl.rules.values import Value


class Invention(Value):
    """A league's own upgrade as it is stored: proposed by a coach, priced by a commissioner."""

    key: str
    name: str
    kind: Kind
    price: int
    effect: str
    seats: int = 0
    moment: Moment = "play"

    def __str__(self) -> str:
        return self.name

    @property
    def when(self) -> str:
        """The moment at which it applies, in words."""
        return MOMENTS[self.moment]


class InventedUpgrade(Upgrade):
    """An invention in play. The site says its effect at its moment, and the coaches apply it."""

    is_invented = True

    def __init__(self, invention: Invention) -> None:
        self.invention = invention
        self.key = invention.key
        self.name = invention.name
        self.kind = invention.kind
        self.price = invention.price
        self.effect = invention.effect
        self.seats = invention.seats
        self.when = invention.when
        self.reminder = {invention.moment: invention.effect}

    def _identity(self) -> object:
        return self.invention

    def announcement(self, moment: Moment) -> str:
        return self.reminder.get(moment, "")
