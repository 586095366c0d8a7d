"""A ground's effects, told as its history."""

from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import effects
from pbbl.rules.stadiums.dues import debt_label
from pbbl.rules.stadiums.ground import Ground, ground_status


def told(effect: effects.GroundEffect, before: Ground, rules: Rules) -> str:
    """Returns a sentence on what an effect did to the ground, or "" for mere bookkeeping."""
    status = ground_status(before, rules)
    match effect:
        case effects.Built(piece):
            old = before.piece(piece.number)
            if old is None or old.has_necromancer == piece.has_necromancer:
                return f"{rules.catalogue[piece.upgrade]} added."
            if piece.has_necromancer:
                return "The Necromancer was replaced."
            return "The Necromancer left."
        case effects.Removed(number) if gone := status.numbered(number):
            return f"{gone.name} gone."
        case effects.Owed(debt) if debt.kind == "collapse" and (
            fallen := status.numbered(debt.piece)
        ):
            return f"The {fallen.name} collapsed."
        case effects.FellIntoDisrepair(debt_id) if owed := before.debt(debt_id):
            lapsed = status.numbered(owed.piece)
            return f"{lapsed.name} fell into disrepair." if lapsed else ""
        case effects.DebtEnded(debt_id, True) if owed := before.debt(debt_id):
            return f"Paid {gold(owed.amount)}. {debt_label(owed, status)}."
        case effects.Granted(grant):
            return f"Granted {rules.catalogue[grant.upgrade]} for {gold(grant.price)}."
        case effects.Aged() if before.pieces:
            return "A season ended, and every piece is a year older."
        case effects.Reopened() if before.pieces or effect.pieces:
            return "The season was reopened, and its bills and ageing were taken back."
    return ""
