"""What a team has built and owes, and which of it works."""

from typing import Literal

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.catalogue import built_in_upgrades, place_of
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.values import Value

BASE_SEATS = 35_000
EDGES = {
    "left_side": "Left side",
    "right_side": "Right side",
    "home_end": "Home end",
    "away_end": "Away end",
}

_SETTING_NAMES = {
    "reroll_upkeep": "re-roll upkeep",
    "cards": "special play cards",
    "pitch_condition": "pitch condition",
}


Track = Literal["dry", "wet", "icy", "cut"]
TRACKS: tuple[Track, ...] = ("dry", "wet", "icy", "cut")
MOST_ON_A_TRACK = 10


class Pitch(Value):
    dry: int = 0
    wet: int = 0
    icy: int = 0
    cut: int = 0

    def level(self, track: Track) -> int:
        return int(getattr(self, track))

    def held_by(self, surface: str) -> "Pitch":
        """Within the tracks' limits, and as that surface keeps it."""
        pitch = Pitch(*(max(0, min(MOST_ON_A_TRACK, self.level(track))) for track in TRACKS))
        return built_in_upgrades()[surface].hold_the_pitch(pitch) if surface else pitch


class Piece(Value):
    number: int
    upgrade: str
    count: int = 1  # All of a team's expansions are one piece.
    age: int = 0
    absorbed_seats: int = 0
    has_necromancer: bool = True  # For a piece that comes with one.


class Debt(Value):
    id: str
    kind: Literal["upkeep", "disrepair", "collapse", "reroll"]
    amount: int
    piece: int | None = None


class Grant(Value):
    """A lower price, good for one piece."""

    id: str
    upgrade: str
    price: int
    is_for_next_season: bool = False  # Made between a close and the reopening that took it back.


class Ground(Value):
    pieces: tuple[Piece, ...] = ()
    debts: tuple[Debt, ...] = ()
    grants: tuple[Grant, ...] = ()
    next_number: int = 1
    pitch: Pitch = Pitch()

    def piece(self, number: int | None) -> Piece | None:
        return next((piece for piece in self.pieces if piece.number == number), None)

    def debt(self, debt_id: str) -> Debt | None:
        return next((debt for debt in self.debts if debt.id == debt_id), None)

    def grant_for(self, upgrade: str) -> Grant | None:
        grants = (grant for grant in self.grants if grant.upgrade == upgrade)
        return min(grants, key=lambda grant: grant.price, default=None)


class PieceStatus(Value):
    """A piece, read with its league's rules."""

    piece: Piece
    upgrade: Upgrade
    debts: tuple[Debt, ...]
    fault: str  # Why it gives nothing, if it does not.
    is_billed: bool

    @property
    def name(self) -> str:
        return self.upgrade.name + (f" × {self.piece.count}" if self.piece.count > 1 else "")

    @property
    def has_collapsed(self) -> bool:
        return any(debt.kind == "collapse" for debt in self.debts)

    @property
    def worth(self) -> int:
        return self.upgrade.price * self.piece.count

    @property
    def seats(self) -> int:
        return self.upgrade.seats * self.piece.count + self.piece.absorbed_seats


class GroundStatus(Value):
    """A whole ground, read with its league's rules."""

    pieces: tuple[PieceStatus, ...]
    tracks: Pitch = Pitch()

    @property
    def pitch(self) -> Pitch:
        return self.tracks.held_by(self.surface)

    @property
    def surface(self) -> str:
        return next(
            (each.upgrade.key for each in self.usable if each.upgrade.group == "surface"), ""
        )

    @property
    def usable(self) -> list[PieceStatus]:
        return [each for each in self.pieces if not each.fault]

    @property
    def upgrades(self) -> list[Upgrade]:
        """The usable upgrades, each once, in the order of the shop."""
        by_key = {each.upgrade.key: each.upgrade for each in self.usable}
        return sorted(by_key.values(), key=place_of)

    @property
    def seats(self) -> int:
        return BASE_SEATS + sum(each.seats for each in self.usable)

    @property
    def construction(self) -> int:
        return sum(each.worth for each in self.usable if each.upgrade.kind == "construction")

    @property
    def worth(self) -> int:
        return sum(each.worth for each in self.pieces)

    @property
    def usable_stands(self) -> list[PieceStatus]:
        return [each for each in self.usable if each.upgrade.group == "stand"]

    def in_group(self, group: str) -> list[PieceStatus]:
        return [each for each in self.pieces if each.upgrade.group == group]

    def owned(self, upgrade: str) -> PieceStatus | None:
        return next((each for each in self.pieces if each.upgrade.key == upgrade), None)

    def numbered(self, number: int | None) -> PieceStatus | None:
        return next((each for each in self.pieces if each.piece.number == number), None)

    def has(self, upgrade: str) -> bool:
        return any(each.upgrade.key == upgrade for each in self.usable)


def switched_off(upgrade: Upgrade, rules: Rules) -> str:
    """Why this league has no use for the upgrade, or nothing."""
    if not rules.stadiums:
        return "This league plays without the stadium rules."
    if upgrade.needs_setting and not getattr(rules, upgrade.needs_setting):
        return f"This league plays without {_SETTING_NAMES[upgrade.needs_setting]}."
    return ""


def ground_status(ground: Ground, rules: Rules) -> GroundStatus:
    """Reads a stored ground with its league's rules, to find what works."""
    catalogue = rules.catalogue
    alone = [_on_its_own(piece, catalogue[piece.upgrade], ground, rules) for piece in ground.pieces]
    usable = {each.upgrade.key for each in alone if not each.fault}
    return GroundStatus(tuple(_on_its_support(each, usable) for each in alone), ground.pitch)


def _on_its_support(status: PieceStatus, usable: set[str]) -> PieceStatus:
    """A piece is unusable while what it stands on is, but is still billed."""
    support = status.upgrade.stands_on
    if status.fault or not support or support in usable:
        return status
    return status.but(fault=status.upgrade.when_unsupported)


def _on_its_own(piece: Piece, upgrade: Upgrade, ground: Ground, rules: Rules) -> PieceStatus:
    debts = tuple(debt for debt in ground.debts if debt.piece == piece.number)
    kinds = {debt.kind for debt in debts}
    fault = switched_off(upgrade, rules)
    if "collapse" in kinds:
        fault = "Collapsed."
    elif "disrepair" in kinds:
        fault = "In disrepair."
    return PieceStatus(piece, upgrade, debts, fault, not fault and upgrade.kind != "contingent")


def value_in_team(ground: Ground, rules: Rules) -> int:
    """What the ground adds to team value."""
    return (
        ground_status(ground, rules).worth if rules.stadiums and rules.upgrades_in_team_value else 0
    )
