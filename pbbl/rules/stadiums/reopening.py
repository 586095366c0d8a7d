"""Taking back a season's close, so that closing it again comes to the same as closing it once.

`then` is a ground as the close found it, and `now` is that ground after the off-season's acts.
"""

from collections.abc import Collection, Sequence

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import Reopened
from pbbl.rules.stadiums.ground import Ground, Piece
from pbbl.rules.stadiums.upkeep import Liability, contingent_pieces, lapsing_grants


def reopened(then: Ground, now: Ground, rules: Rules, bills: Collection[str] = ()) -> Reopened:
    """Returns the effect that takes back a close. What was bought or scrapped since stays so.

    `bills` are the ids of the debts that are taken back.
    """
    return Reopened(
        # Also a piece that is newer than the close, since one can take on an older one's age.
        aged=tuple(piece.number for piece in now.pieces),
        bills=tuple(bills),
        accepted=tuple(each.piece.number for each in contingent_pieces(now, rules)),
        pieces=tuple(each.piece for each in contingent_pieces(then, rules)),
        grants=tuple(lapsing_grants(then)),
        grants_for_next_season=tuple(grant.id for grant in now.grants),
    )


def bills_that_stand(
    first: Sequence[Liability], again: Sequence[Liability], *, gave_up_a_reroll: bool
) -> set[str]:
    """Returns the subjects whose bills are not taken back, as they could not be raised again.

    `first` is what the close found liable, and `again` is what it would find liable now.
    """
    unchanged = {(each.subject, _piece_of(each)) for each in again}
    return {
        each.subject
        for each in first
        if (each.subject, _piece_of(each)) not in unchanged
        or (each.piece is None and gave_up_a_reroll)
    }


def excused(first: Sequence[Liability], again: Sequence[Liability], now: Ground) -> list[Liability]:
    """Returns what only the off-season's acts have made liable, other than a new piece.

    That is a repaired piece, one that absorbed billed pieces, or a further re-roll.
    """
    billed = {each.subject for each in first}
    new_pieces = {piece.number for piece in now.pieces if piece.age == 0}
    return [
        each
        for each in again
        if each.subject not in billed and not (each.piece and each.piece.piece.number in new_pieces)
    ]


def _piece_of(liability: Liability) -> Piece | None:
    return liability.piece.piece if liability.piece else None
