"""The things that can happen to a ground. Folded in order, they give the ground of today."""

from collections.abc import Iterable, Sequence

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import Debt, Grant, Ground, Piece, Pitch, Track, ground_status
from pbbl.rules.values import Value


class _Effect(Value):
    def apply(self, ground: Ground) -> Ground:
        """Returns the ground after this has happened to it."""
        raise NotImplementedError


class Built(_Effect, tag="built"):
    """A piece is built, or takes the place of the piece with its number."""

    piece: Piece

    def apply(self, ground: Ground) -> Ground:
        pieces = {piece.number: piece for piece in (*ground.pieces, self.piece)}
        next_number = max(ground.next_number, self.piece.number + 1)
        return ground.but(pieces=tuple(pieces.values()), next_number=next_number)


class Removed(_Effect, tag="removed"):
    """The piece with that number is gone, and so are its debts."""

    piece: int

    def apply(self, ground: Ground) -> Ground:
        return ground.but(
            pieces=tuple(piece for piece in ground.pieces if piece.number != self.piece),
            debts=tuple(debt for debt in ground.debts if debt.piece != self.piece),
        )


class Granted(_Effect, tag="granted"):
    """The team is granted a lower price on an upgrade."""

    grant: Grant

    def apply(self, ground: Ground) -> Ground:
        return ground.but(grants=(*ground.grants, self.grant))


class GrantEnded(_Effect, tag="grant_ended"):
    """The grant with that id is used up, or lapses."""

    grant: str

    def apply(self, ground: Ground) -> Ground:
        return ground.but(grants=tuple(each for each in ground.grants if each.id != self.grant))


class Owed(_Effect, tag="owed"):
    """The team has a new debt. One for a piece that is gone is ignored."""

    debt: Debt

    def apply(self, ground: Ground) -> Ground:
        if self.debt.piece is not None and ground.piece(self.debt.piece) is None:
            return ground
        return ground.but(debts=(*ground.debts, self.debt))


class DebtEnded(_Effect, tag="debt_ended"):
    """The debt with that id is paid, or written off."""

    debt: str
    paid: bool

    def apply(self, ground: Ground) -> Ground:
        return ground.but(debts=tuple(each for each in ground.debts if each.id != self.debt))


class Aged(_Effect, tag="aged"):
    """A season has ended, so every piece is a year older."""

    def apply(self, ground: Ground) -> Ground:
        return ground.but(
            pieces=tuple(piece.but(age=piece.age + 1) for piece in ground.pieces),
            grants=tuple(grant.but(is_for_next_season=False) for grant in ground.grants),
        )


class Reopened(_Effect, tag="reopened"):
    """A season's close is taken back, with its ageing, its bills and what lapsed at it."""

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


class FellIntoDisrepair(_Effect, tag="disrepair"):
    """The upkeep debt with that id went unpaid, so its piece stops working."""

    debt: str

    def apply(self, ground: Ground) -> Ground:
        debts = (
            each.but(kind="disrepair") if each.id == self.debt else each for each in ground.debts
        )
        return ground.but(debts=tuple(debts))


class PitchWorn(_Effect, tag="pitch_worn"):
    """The pitch's tracks change.

    It stores steps and not levels, so that it still holds when an earlier match is corrected.
    """

    surface: str
    steps: tuple[tuple[Track, int], ...] = ()

    def worn(self, pitch: Pitch) -> Pitch:
        """Returns the pitch after these steps, within the limits of its surface."""
        pitch = pitch.held_by(self.surface)
        for track, step in self.steps:
            pitch = pitch.but(**{track: pitch.level(track) + step}).held_by(self.surface)
        return pitch

    def apply(self, ground: Ground) -> Ground:
        return ground.but(pitch=self.worn(ground.pitch))


class GroundEntered(_Effect, tag="surveyed"):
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
    """Returns the ground after each of the effects, in order."""
    for effect in effects:
        ground = effect.apply(ground)
    return ground


def holding_the_pitch(
    ground: Ground, effects: Sequence[GroundEffect], rules: Rules
) -> tuple[GroundEffect, ...]:
    """Returns the effects, plus one that sets the pitch's tracks if its surface needs that.

    A surface sets its tracks the moment that it works, and they stay so when it goes.
    """
    after = fold(ground, effects)
    held = PitchWorn(ground_status(after, rules).surface)
    return tuple(effects) if held.worn(after.pitch) == after.pitch else (*effects, held)
