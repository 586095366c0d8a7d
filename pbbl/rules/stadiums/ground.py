"""What a team has built and owes, and which of it works."""

from functools import cached_property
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
    """The condition of a pitch, as four tracks that each run from 0 to 10."""

    dry: int = 0
    wet: int = 0
    icy: int = 0
    cut: int = 0

    def level(self, track: Track) -> int:
        """Returns the level of that track."""
        return int(getattr(self, track))

    def held_by(self, surface: str) -> "Pitch":
        """Returns the pitch within the limits of the tracks, and of the surface with that key."""
        levels = {track: max(0, min(MOST_ON_A_TRACK, self.level(track))) for track in TRACKS}
        pitch = self.but(**levels)
        return built_in_upgrades()[surface].hold_the_pitch(pitch) if surface else pitch


class Piece(Value):
    """One upgrade as a team owns it. `upgrade` is its key, and `age` is in seasons."""

    number: int
    upgrade: str
    count: int = 1  # Expansions are bought by the number.
    age: int = 0
    absorbed_seats: int = 0
    has_necromancer: bool = True  # For a piece that comes with one.


class Debt(Value):
    """Gold that a team owes for a re-roll, or for the piece with that number."""

    id: str
    kind: Literal["upkeep", "disrepair", "collapse", "reroll"]
    amount: int
    piece: int | None = None


class Grant(Value):
    """A lower price that a commissioner has granted on an upgrade, good for one piece."""

    id: str
    upgrade: str
    price: int
    is_for_next_season: bool = False  # Made between a close and the reopening that took it back.


class Ground(Value):
    """A team's ground as it is stored. `ground_status` works out which of it is usable."""

    pieces: tuple[Piece, ...] = ()
    debts: tuple[Debt, ...] = ()
    grants: tuple[Grant, ...] = ()
    next_number: int = 1
    pitch: Pitch = Pitch()

    def piece(self, number: int | None) -> Piece | None:
        """Returns the piece with that number, or None."""
        return next((piece for piece in self.pieces if piece.number == number), None)

    def count_of(self, upgrade: str) -> int:
        """Returns how many it has of the upgrade with that key."""
        return sum(piece.count for piece in self.pieces if piece.upgrade == upgrade)

    def debt(self, debt_id: str) -> Debt | None:
        """Returns the debt with that id, or None."""
        return next((debt for debt in self.debts if debt.id == debt_id), None)

    def grant_for(self, upgrade: str) -> Grant | None:
        """Returns the lowest-priced grant on the upgrade with that key, or None."""
        grants = (grant for grant in self.grants if grant.upgrade == upgrade)
        return min(grants, key=lambda grant: grant.price, default=None)


class PieceStatus(Value):
    """A piece with its upgrade and its debts, and whether it works under the league's rules."""

    piece: Piece
    upgrade: Upgrade
    debts: tuple[Debt, ...]
    fault: str  # Why it gives nothing, if it does not.
    is_billed: bool

    @property
    def name(self) -> str:
        """The upgrade's name, with the count if there are several."""
        if self.piece.count > 1:
            return f"{self.upgrade.name} × {self.piece.count}"
        return self.upgrade.name

    @property
    def has_collapsed(self) -> bool:
        """Whether it has fallen down and is not yet repaired."""
        return any(debt.kind == "collapse" for debt in self.debts)

    @property
    def worth(self) -> int:
        """Its value at the league's list price."""
        return self.upgrade.price * self.piece.count

    @property
    def seats(self) -> int:
        """The seats that it adds while usable, with those that it absorbed."""
        return self.upgrade.seats * self.piece.count + self.piece.absorbed_seats


class GroundStatus(Value, dict=True):  # The dict is for `cached_property`.
    """A whole ground under its league's rules: the status of each piece, and the pitch."""

    pieces: tuple[PieceStatus, ...]
    tracks: Pitch = Pitch()

    @property
    def pitch(self) -> Pitch:
        """The pitch's tracks, as its surface keeps them."""
        return self.tracks.held_by(self.surface)

    @cached_property
    def surface(self) -> str:
        """The key of the usable surface, or "" for grass."""
        return next(
            (each.upgrade.key for each in self.usable if each.upgrade.group == "surface"), ""
        )

    @property
    def usable(self) -> list[PieceStatus]:
        """The pieces that work now."""
        return [each for each in self.pieces if not each.fault]

    @property
    def upgrades(self) -> list[Upgrade]:
        """The usable upgrades, each once, in the order of the shop."""
        by_key = {each.upgrade.key: each.upgrade for each in self.usable}
        return sorted(by_key.values(), key=place_of)

    @property
    def seats(self) -> int:
        """How many fans the ground holds now."""
        return BASE_SEATS + sum(each.seats for each in self.usable)

    @property
    def construction(self) -> int:
        """The worth of the usable constructions."""
        return sum(each.worth for each in self.usable if each.upgrade.kind == "construction")

    @property
    def worth(self) -> int:
        """The worth of every piece, usable or not."""
        return sum(each.worth for each in self.pieces)

    @property
    def usable_stands(self) -> list[PieceStatus]:
        """The stands that work now."""
        return [each for each in self.usable if each.upgrade.group == "stand"]

    def in_group(self, group: str) -> list[PieceStatus]:
        """Returns the pieces of that group, such as "stand", usable or not."""
        return [each for each in self.pieces if each.upgrade.group == group]

    def owned(self, upgrade: str) -> PieceStatus | None:
        """Returns the first piece of the upgrade with that key, usable or not, or None."""
        return next((each for each in self.pieces if each.upgrade.key == upgrade), None)

    def numbered(self, number: int | None) -> PieceStatus | None:
        """Returns the piece with that number, or None."""
        return next((each for each in self.pieces if each.piece.number == number), None)

    def has(self, upgrade: str) -> bool:
        """Whether the upgrade with that key is owned and usable."""
        return any(each.upgrade.key == upgrade for each in self.usable)


def switched_off(upgrade: Upgrade, rules: Rules) -> str:
    """Returns why this league's settings give the upgrade no use, or "" if it has one."""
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
    is_billed = not fault and upgrade.kind != "contingent"
    return PieceStatus(piece=piece, upgrade=upgrade, debts=debts, fault=fault, is_billed=is_billed)


def value_in_team(ground: Ground, rules: Rules) -> int:
    """Returns what the ground adds to team value, which is 0 in most leagues."""
    if rules.stadiums and rules.upgrades_in_team_value:
        return ground_status(ground, rules).worth
    return 0
