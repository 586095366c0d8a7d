"""The form with which a commissioner enters or corrects a whole ground."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, Literal, TypeVar

from django import forms
from django.forms import BoundField

from pbbl.core.digests import digest
from pbbl.core.edit_forms import OVERRULE, EditForm
from pbbl.core.fields import GoldField, ReasonField
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import MOST_ON_A_TRACK, TRACKS, Debt, Grant, Ground, Piece, Pitch
from pbbl.rules.stadiums.shop import largest_count

SPARE_PIECES = 10
SPARE_GRANTS = 3

Row = TypeVar("Row", Piece, Grant)

_DEBTS: dict[Literal["upkeep", "disrepair", "collapse"], str] = {
    "upkeep": "A bill to pay",
    "disrepair": "In disrepair, owing",
    "collapse": "Collapsed, to repair",
}


def _number(label: str, most: int, initial: int | None) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=0, max_value=most, initial=initial or None, required=False
    )


class WholeGroundForm(EditForm):
    reason = ReasonField()

    def __init__(self, data: Any, *, ground: Ground, rules: Rules, reroll_cost: int) -> None:
        super().__init__(data)
        self.old = ground
        self.reroll_cost = reroll_cost
        self.reroll_bills = [debt for debt in ground.debts if debt.kind == "reroll"]
        self.fields["reroll_bills"] = _number("Unpaid re-roll bills", 8, len(self.reroll_bills))
        pieces = {str(piece.number): piece for piece in ground.pieces}
        grants = {grant.id: grant for grant in ground.grants}
        self.pieces = self._lay_out("piece", pieces, SPARE_PIECES)
        self.grants = self._lay_out("grant", grants, SPARE_GRANTS)

        def upgrade(label: str, row: Piece | Grant | None, *, but: str = "") -> forms.ChoiceField:
            choices = [
                ("", "—"),
                *((k, e.name) for k, e in rules.catalogue.items() if e.kind != but),
            ]
            return forms.ChoiceField(
                label=label, choices=choices, initial=row and row.upgrade, required=False
            )

        for n, piece in enumerate(self.pieces):
            cells = {
                "upgrade": upgrade(f"Piece {n + 1}", piece),
                "age": _number("Age", 99, piece.age if piece else 0),
                "count": _number(
                    "How many expansions", largest_count(), piece.count if piece else 0
                ),
                "seats": _number(
                    "Seats that a Stadium absorbed", 500_000, piece.absorbed_seats if piece else 0
                ),
            }
            for kind, label in _DEBTS.items():
                owed = sum(debt.amount for debt in self._debts(piece, kind))
                cells[kind] = GoldField(label=label, initial=owed or None, required=False)
            self.fields.update({f"piece-{n}-{name}": field for name, field in cells.items()})
        for n, grant in enumerate(self.grants):
            self.fields[f"grant-{n}-upgrade"] = upgrade(f"Grant {n + 1}", grant, but="contingent")
            self.fields[f"grant-{n}-price"] = GoldField(
                label="Price", initial=grant and grant.price, required=False
            )
        for track in TRACKS:
            self.fields[track] = _number(
                track.capitalize(), MOST_ON_A_TRACK, ground.pitch.level(track)
            )

    def _lay_out(self, name: str, stored: Mapping[str, Row], spare: int) -> list[Row | None]:
        """Gives each row its piece or grant, and a hidden field that says which it has."""
        ids = self._ids_as_sent(name, stored) or [*stored, *[""] * spare]
        for n, row_id in enumerate(ids):
            self.fields[f"{name}_id-{n}"] = forms.CharField(
                initial=row_id, required=False, widget=forms.HiddenInput
            )
        return [stored.get(row_id) for row_id in ids]

    def _ids_as_sent(self, name: str, stored: Mapping[str, Row]) -> list[str]:
        """Returns the ids of the sent page's rows, which stay put whatever has come or gone."""
        ids: list[str] = []
        while (sent := self.data.get(f"{name}_id-{len(ids)}")) is not None:
            ids.append(sent if sent in stored and sent not in ids else "")
        if not ids:
            return []
        for new_id in [each for each in stored if each not in ids]:
            # If he has entered the same thing in a free row, it is not a second one.
            same = [
                n
                for n, row_id in enumerate(ids)
                if not row_id and self.data.get(f"{name}-{n}-upgrade") == stored[new_id].upgrade
            ]
            if same:
                ids[same[0]] = new_id
            else:
                ids.append(new_id)
        return ids

    def piece_rows(self) -> list[list[BoundField]]:
        return self._rows("piece", len(self.pieces))

    def grant_rows(self) -> list[list[BoundField]]:
        return self._rows("grant", len(self.grants))

    def track_fields(self) -> list[BoundField]:
        return [self[track] for track in TRACKS]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        # The page of an earlier release remembers only this digest of the whole ground.
        if self.data.get("as_shown") not in (None, "", digest(self.old)):
            self.add_error(None, f"The ground has changed since you opened this page. {OVERRULE}")
        for old, (upgrade, *figures) in zip(self.pieces, self.piece_rows(), strict=True):
            if not old and data.get(upgrade.name) == "" and any(data.get(f.name) for f in figures):
                self.add_error(upgrade.name, "Say which piece this is.")
        for upgrade, price in self.grant_rows():
            if data.get(upgrade.name) and data.get(price.name, 0) is None:
                self.add_error(price.name, "Give the granted price.")
        return data

    def ground(self) -> Ground:
        data = self.cleaned_data
        numbers = count(self.old.next_number)
        wanted = data["reroll_bills"] or 0
        pieces = []
        more = (
            Debt(self._new_id(f"reroll-{n}"), "reroll", self.reroll_cost) for n in range(wanted)
        )
        debts = [*self.reroll_bills, *more][:wanted]
        for n, old in enumerate(self.pieces):
            if upgrade := data[f"piece-{n}-upgrade"]:
                piece = (old or Piece(next(numbers), upgrade)).but(
                    upgrade=upgrade,
                    age=data[f"piece-{n}-age"] or 0,
                    count=data[f"piece-{n}-count"] or 1,
                    absorbed_seats=data[f"piece-{n}-seats"] or 0,
                )
                pieces.append(piece)
                debts += self._entered_debts(n, piece)
        grants = (
            (old or Grant(self._new_id(f"grant-{n}"), upgrade, 0)).but(
                upgrade=upgrade, price=data[f"grant-{n}-price"]
            )
            for n, old in enumerate(self.grants)
            if (upgrade := data[f"grant-{n}-upgrade"])
        )
        pitch = Pitch(*(data[track] or 0 for track in TRACKS))
        return Ground(
            pieces=tuple(pieces),
            debts=tuple(debts),
            grants=tuple(grants),
            next_number=next(numbers),
            pitch=pitch,
        )

    def _entered_debts(self, row: int, piece: Piece) -> Iterator[Debt]:
        for kind in _DEBTS:
            if amount := self.cleaned_data[f"piece-{row}-{kind}"]:
                # An old debt keeps its id, which ties it to its bill.
                twin = {"upkeep": "disrepair", "disrepair": "upkeep"}.get(kind)
                has_moved = twin and not self.cleaned_data[f"piece-{row}-{twin}"]
                moved = self._debts(piece, twin) if twin and has_moved else []
                ids = (debt.id for debt in self._debts(piece, kind) + moved)
                yield Debt(
                    id=next(ids, self._new_id(f"{kind}-{row}")),
                    kind=kind,
                    amount=amount,
                    piece=piece.number,
                )

    def _debts(self, piece: Piece | None, kind: str) -> list[Debt]:
        return [d for d in self.old.debts if piece and (d.piece, d.kind) == (piece.number, kind)]

    def _new_id(self, what: str) -> str:
        return f"entered-{digest(self.old)}-{what}"

    def _rows(self, name: str, size: int) -> list[list[BoundField]]:
        return [
            [field for field in self if field.name.startswith(f"{name}-{n}-")] for n in range(size)
        ]
