"""What each piece of a ground has done and cost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import Built, DebtEnded, GroundEffect, Owed
from pbbl.rules.stadiums.ground import Ground, Piece
from pbbl.rules.values import Value
from pbbl.rules.words import counted, ordinal

# Stored credits hold these keys, so they never change.
Service = Literal[
    "match", "gold", "fans", "rerolls", "awe", "saved", "weather", "stopped", "caught", "own_caught"
]
_IN_WORDS: dict[Service, tuple[str, str]] = {
    "fans": ("more fan let in", "more fans let in"),
    "rerolls": ("re-roll gained", "re-rolls gained"),
    "awe": ("visitors' re-roll lost", "visitors' re-rolls lost"),
    "saved": ("player saved", "players saved"),
    "weather": ("change to the weather", "changes to the weather"),
    "stopped": ("outbreak stopped", "outbreaks stopped"),
    "caught": ("visitor's weapon caught", "visitors' weapons caught"),
    "own_caught": ("weapon of its own caught", "weapons of its own caught"),
}


class Credit(Value):
    """Something that one piece did in a match."""

    piece: int
    upgrade: str
    service: Service
    amount: int


@dataclass
class PieceRecord:
    """One piece's whole life as one upgrade. A stand that is converted starts another."""

    name: str
    is_standing: bool = False
    done: Counter[Service] = field(default_factory=Counter)
    price: int = 0
    upkeep: int = 0
    repairs: int = 0
    collapses: int = 0

    @property
    def cost(self) -> int:
        """All that has been paid for it."""
        return self.price + self.upkeep + self.repairs

    @property
    def earned(self) -> int:
        """The gold that it has brought in at home matches."""
        return self.done["gold"]

    @property
    def deeds(self) -> list[str]:
        """What it has done, gold aside, in a few words each."""
        told = [counted(self.done["match"], "home match", "home matches")]
        told += [counted(self.done[k], *words) for k, words in _IN_WORDS.items() if self.done[k]]
        if self.collapses:
            told.append(counted(self.collapses, "collapse"))
        return told

    @property
    def payments(self) -> list[str]:
        """What its cost is made of."""
        parts = {"to build": self.price, "in upkeep": self.upkeep, "in repairs": self.repairs}
        return [f"{gold(amount)} {what}" for what, amount in parts.items() if amount]


def records_of(
    history: Iterable[tuple[GroundEffect, int]], credits: Iterable[Credit], rules: Rules
) -> list[PieceRecord]:
    """Returns each piece's record, those that still stand first.

    `history` has each effect on the ground, with the price if it was a purchase.
    """
    catalogue = rules.catalogue
    records: dict[tuple[int, str], PieceRecord] = {}

    def record_of(piece: Piece) -> PieceRecord:
        new = PieceRecord(catalogue[piece.upgrade].name)
        return records.setdefault((piece.number, piece.upgrade), new)

    ground = Ground()
    for effect, price in history:
        match effect:
            case Built(piece):
                record_of(piece).price += price
            case Owed(debt) if debt.kind == "collapse" and (fallen := ground.piece(debt.piece)):
                record_of(fallen).collapses += 1
            case DebtEnded(debt_id, paid=True) if paid := ground.debt(debt_id):
                billed = ground.piece(paid.piece)
                if billed and paid.kind == "collapse":
                    record_of(billed).repairs += paid.amount
                elif billed:
                    record_of(billed).upkeep += paid.amount
        ground = effect.apply(ground)
    for credit in credits:
        record_of(Piece(credit.piece, credit.upgrade)).done[credit.service] += credit.amount
    for piece in ground.pieces:
        record_of(piece).is_standing = True
    alike = Counter(each.name for each in records.values())
    seen: Counter[str] = Counter()
    for record in records.values():
        name = record.name
        seen[name] += 1
        if alike[name] > 1:
            record.name = f"{name} ({ordinal(seen[name])})"
    return sorted(records.values(), key=lambda each: not each.is_standing)
