"""The things that can happen to a ground. Folded in order, they give the ground of today."""

from collections.abc import Iterable, Sequence

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import Debt, Grant, Ground, Piece, Pitch, Track, ground_status
from pbbl.rules.values import Value


class Built(Value, tag="built"):
    """A new piece, or a new form of the piece with that number."""

    piece: Piece

    def apply(self, ground: Ground) -> Ground:
        pieces = {piece.number: piece for piece in (*ground.pieces, self.piece)}
        next_number = max(ground.next_number, self.piece.number + 1)
        return ground.but(pieces=tuple(pieces.values()), next_number=next_number)


class Removed(Value, tag="removed"):
    piece: int

    def apply(self, ground: Ground) -> Ground:
        return ground.but(
            pieces=tuple(piece for piece in ground.pieces if piece.number != self.piece),
            debts=tuple(debt for debt in ground.debts if debt.piece != self.piece),
        )


class Granted(Value, tag="granted"):
    grant: Grant

    def apply(self, ground: Ground) -> Ground:
        return ground.but(grants=(*ground.grants, self.grant))


class GrantEnded(Value, tag="grant_ended"):
    grant: str

    def apply(self, ground: Ground) -> Ground:
        return ground.but(grants=tuple(each for each in ground.grants if each.id != self.grant))


class Owed(Value, tag="owed"):
    debt: Debt

    def apply(self, ground: Ground) -> Ground:
        if self.debt.piece is not None and ground.piece(self.debt.piece) is None:
            return ground
        return ground.but(debts=(*ground.debts, self.debt))


class DebtEnded(Value, tag="debt_ended"):
    debt: str
    paid: bool

    def apply(self, ground: Ground) -> Ground:
        return ground.but(debts=tuple(each for each in ground.debts if each.id != self.debt))


class Aged(Value, tag="aged"):
    """A season has ended."""

    def apply(self, ground: Ground) -> Ground:
        return ground.but(
            pieces=tuple(piece.but(age=piece.age + 1) for piece in ground.pieces),
            grants=tuple(grant.but(is_for_next_season=False) for grant in ground.grants),
        )


class Reopened(Value, tag="reopened"):
    """A season's end, taken back."""

    aged: tuple[int, ...]
    bills: tuple[str, ...]
    accepted: tuple[int, ...]
    pieces: tuple[Piece, ...]  # These, and the grants, had lapsed.
    grants: tuple[Grant, ...]
    grants_for_next_season: tuple[str, ...] = ()

    def apply(self, ground: Ground) -> Ground:
        kept = (
            piece.but(age=max(0, piece.age - 1)) if piece.number in self.aged else piece
            for piece in ground.pieces
            if piece.number not in self.accepted
        )
        granted_since = (
            grant.but(is_for_next_season=grant.id in self.grants_for_next_season)
            for grant in ground.grants
        )
        return ground.but(
            pieces=tuple(sorted((*kept, *self.pieces), key=lambda piece: piece.number)),
            debts=tuple(debt for debt in ground.debts if debt.id not in self.bills),
            grants=(*self.grants, *granted_since),
        )


class FellIntoDisrepair(Value, tag="disrepair"):
    debt: str

    def apply(self, ground: Ground) -> Ground:
        debts = (
            each.but(kind="disrepair") if each.id == self.debt else each for each in ground.debts
        )
        return ground.but(debts=tuple(debts))


class PitchWorn(Value, tag="pitch_worn"):
    """Steps and not levels, so that it still holds when an earlier match is corrected."""

    surface: str
    steps: tuple[tuple[Track, int], ...] = ()

    def worn(self, pitch: Pitch) -> Pitch:
        pitch = pitch.held_by(self.surface)
        for track, step in self.steps:
            pitch = pitch.but(**{track: pitch.level(track) + step}).held_by(self.surface)
        return pitch

    def apply(self, ground: Ground) -> Ground:
        return ground.but(pitch=self.worn(ground.pitch))


class GroundEntered(Value, tag="surveyed"):
    """The whole ground, as a commissioner entered it."""

    ground: Ground

    def apply(self, ground: Ground) -> Ground:
        return self.ground


GroundEffect = (
    Built
    | Removed
    | Granted
    | GrantEnded
    | Owed
    | DebtEnded
    | Aged
    | Reopened
    | FellIntoDisrepair
    | PitchWorn
    | GroundEntered
)


def fold(ground: Ground, effects: Iterable[GroundEffect]) -> Ground:
    for effect in effects:
        ground = effect.apply(ground)
    return ground


def holding_the_pitch(
    ground: Ground, effects: Sequence[GroundEffect], rules: Rules
) -> tuple[GroundEffect, ...]:
    """A surface sets its tracks the moment that it works, and they stay so when it goes."""
    after = fold(ground, effects)
    held = PitchWorn(ground_status(after, rules).surface)
    return tuple(effects) if held.worn(after.pitch) == after.pitch else (*effects, held)
