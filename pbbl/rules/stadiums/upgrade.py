"""What every upgrade has: a price, its words, and the hooks of the shop and the season's close."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, Self

from pbbl.rules.hooks import Rule
from pbbl.rules.values import Value

if TYPE_CHECKING:
    from pbbl.rules.settings import Rules
    from pbbl.rules.stadiums.contingent import Claim, Contender, SeasonRecord
    from pbbl.rules.stadiums.ground import GroundStatus, Piece, PieceStatus, Pitch
    from pbbl.rules.stadiums.worth.figure import Figure
    from pbbl.rules.stadiums.worth.outlook import Outlook

Kind = Literal["construction", "homefield", "stadium", "contingent"]
KINDS: dict[Kind, str] = {
    "construction": "Constructions",
    "homefield": "Homefield upgrades",
    "stadium": "Stadium upgrades",
    "contingent": "Contingent upgrades",
}

# A ground has a stand on each edge at most, one roof and one surface.
Group = Literal["stand", "roof", "surface", ""]

PRICE_AND_SEATS = (
    "The league's copy of the text has lost the price and the seats. These are from the page that "
    "it was copied from."
)


class Overlap(Value):
    """A warning that an upgrade adds little to another that the team owns."""

    upgrade: str
    reason: str


class Cancellation(Value):
    """A warning that an upgrade leaves others with less to do."""

    upgrades: tuple[str, ...]
    reason: str
    part: str = ""  # What they lose, if it is not all.


class Upgrade(Rule):
    """Something that a team can have at its ground. It is in force there while it is usable."""

    kind: Kind = "homefield"
    price = 0
    effect = ""  # A sentence or two, for the shop.
    rulings: Sequence[str] = ()  # For the rule book: where the text is silent or unclear.
    ours: Sequence[str] = ()  # For the rule book: what is played, and is not in the text.
    seats = 0
    group: Group = ""
    needs_setting = ""  # The league setting without which it has no rule.
    stands_on = ""  # The key of an upgrade without which it cannot be bought, or used.
    when_unsupported = "What it stands on is unusable."
    absorbs: Group = ""  # Its pieces become part of this one, with their seats and age.
    most_in_a_ground = 1  # Above 1, several can be bought at once, and they make one piece.
    can_collapse = False
    repair_after_a_score: int | None = None  # For one that a score can bring down.
    opening_is_news = False
    is_invented = False
    drawing = ""  # For an invention: which of the stock pictures it has.
    is_all_counted = False  # All that it does shows in the figures, so it can be called useless.
    overlap: Overlap | None = None
    cancellation: Cancellation | None = None

    def __repr__(self) -> str:
        return f"<Upgrade: {self.key}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Upgrade) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> object:
        return self.key, self.price

    def as_read_by(self, rules: Rules) -> Self:
        """Returns the upgrade with the words and attributes that a league's settings give it."""
        return self

    @property
    def is_counted(self) -> bool:
        """Whether a team can buy several at once."""
        return self.most_in_a_ground > 1

    @property
    def is_repeatable(self) -> bool:
        """Whether a team that owns one can buy another."""
        return self.group == "stand" or self.is_counted

    def details(self, rules: Rules) -> list[str]:
        """Returns what the rule book says beyond its effect."""
        return []

    def figures(self, outlook: Outlook) -> Iterable[Figure]:
        """Returns the shop's figures for what it does at a moment of a match.

        What it answers to the referee's questions is measured without this.
        """
        return ()

    def travels(self, rules: Rules) -> bool:
        """Whether it is in force away from home too."""
        return False

    def obstacle_to_buying(self, ground: GroundStatus) -> str:
        """Returns why that ground cannot have it yet, or "" if it can."""
        return ""

    def piece_to_enlarge(self, ground: GroundStatus, rules: Rules) -> PieceStatus | None:
        """Returns the piece that a further purchase joins, or None if it makes a new one."""
        return None

    def falls_in_a_hurricane(self, rules: Rules) -> bool:
        """Whether it must roll for a collapse when a Hurricane blows."""
        return self.can_collapse

    def hold_the_pitch(self, pitch: Pitch) -> Pitch:
        """Returns the pitch as this upgrade keeps it, if it is a surface."""
        return pitch

    def has_a_necromancer(self, piece: Piece) -> bool:
        """Whether that piece gives its team a Necromancer now."""
        return False

    def rerolls_facing_upkeep(self, rerolls: int) -> int:
        """Returns how many of the team's re-rolls roll for upkeep at the close."""
        return rerolls

    # For a contingent upgrade. The records come with the lowest in the table first.

    def how_it_is_won(self, rules: Rules) -> str:
        """Returns a sentence that says to whom it is offered."""
        return ""

    def claim(self, records: Sequence[SeasonRecord], rules: Rules) -> Claim | None:
        """Returns who is offered it at the close, if anybody is."""
        return None

    def contenders(self, records: Sequence[SeasonRecord], rules: Rules) -> list[Contender]:
        """Returns the teams that are in the running so far, the leader first."""
        return []
