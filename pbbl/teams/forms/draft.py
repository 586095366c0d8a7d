"""The team creator's form. Its fields follow the race and the numbers chosen so far."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.forms import BoundField

from pbbl.core.digests import digest
from pbbl.core.fields import ColourField, NameField
from pbbl.leagues.member_field import MemberChoiceField
from pbbl.leagues.models import Member
from pbbl.rules.races import Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.draft import Draft, Pick
from pbbl.rules.teams.names import made_up_names
from pbbl.rules.teams.roster import MOST_PLAYERS, AssetKind, assets_for_sale, assets_of

_HIGHEST_COUNTED = 99
_LONGEST_KEPT = 100  # Characters of one field, in a saved draft.


def _count_field(label: str, most: int) -> forms.IntegerField:
    limit = f"Type a whole number, 0 to {most}."
    return forms.IntegerField(
        label=label,
        min_value=0,
        max_value=most,
        required=False,
        error_messages={"invalid": limit, "min_value": limit, "max_value": limit},
        widget=forms.NumberInput({"placeholder": "0", "inputmode": "numeric"}),
    )


class DraftForm(forms.Form):
    name = NameField(label="Team name")
    colour = ColourField(label="Colour")
    trim = ColourField(label="Trim")

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        *,
        race: Race,
        rules: Rules,
        coaches: QuerySet[Member] | None,
        initial: dict[str, Any],
    ) -> None:
        super().__init__(data, initial=initial)
        self.race = race
        if coaches is not None:
            self.fields["coach"] = MemberChoiceField(
                coaches, label="Coach", empty_label=None, required=False
            )
        self.asset_kinds = [kind for kind in assets_for_sale(race, rules).values() if kind.most]
        for position in race.open_positions:
            self.fields[f"count-{position.key}"] = _count_field(position.name, position.max)
        for kind in self.asset_kinds:
            self.fields[kind.key] = _count_field(kind.plural, kind.most)
        if rules.kicking:
            self.fields["kicker"] = forms.ChoiceField(
                label="Kicker",
                required=False,
                choices=[
                    ("", "No Kicker"),
                    *(
                        (p.key, f"One {p.name} kicks")
                        for p in race.line
                        if p in race.open_positions
                    ),
                ],
            )
        for field, pick in self._named_picks():
            self.fields[field] = NameField(label=pick.title, required=False)

    def position_rows(self) -> list[tuple[Position, BoundField]]:
        return [(position, self[f"count-{position.key}"]) for position in self.race.open_positions]

    def asset_rows(self) -> list[tuple[AssetKind, BoundField]]:
        return [(kind, self[kind.key]) for kind in self.asset_kinds]

    def name_fields(self) -> list[BoundField]:
        return [self[field] for field, _ in self._named_picks()]

    def has_names(self) -> bool:
        return any(field.value() for field in self.name_fields())

    def names_digest(self) -> str:
        """Returns a digest that changes when the page needs other boxes for the names."""
        return digest([(field.name, str(field.label)) for field in self.name_fields()])

    def suggested_names(self, seed: int) -> dict[str, str]:
        """Returns a made-up name for each name field that is empty."""
        fields = self.name_fields()
        names = made_up_names(self.race.key, seed, {field.value() for field in fields})
        return {field.name: next(names) for field in fields if not field.value()}

    def clean(self) -> None:
        if self.data.get("kicker") and "kicker" not in self.fields:
            raise forms.ValidationError("This league now plays without Kickers. Check the team.")

    def details(self) -> dict[str, Any]:
        return {name: self.cleaned_data.get(name) for name in ("name", "colour", "trim", "coach")}

    def draft(self) -> Draft:
        """What has been chosen so far, valid or not."""
        names = {field.name: self._valid(field.name) or "" for field in self.name_fields()}
        picks = tuple(pick.but(name=names.get(field, "")) for field, pick in self._picks())
        assets = {kind.key: self._count(kind.key) or 0 for kind in self.asset_kinds}
        return Draft(self.race, picks, assets)

    def total_notes(self) -> Iterator[str]:
        """Says wherever `draft` does not hold the figure that was typed."""
        for _, field in [*self.position_rows(), *self.asset_rows()]:
            if self._count(field.name) is None:
                limit = field.field.error_messages["invalid"]
                yield f"{field.label}: “{field.value()!s:.12}” is not counted. {limit}"
        for position in self.race.line:
            if position.key == self._kicker() and not self._count(f"count-{position.key}"):
                yield f"One {position.name} is counted, to be the Kicker."

    def _picks(self) -> Iterator[tuple[str, Pick]]:
        for position in sorted(self.race.open_positions, key=lambda each: -each.cost):
            count = self._count(f"count-{position.key}") or 0
            kicks = position.key == self._kicker()
            if kicks:
                count = max(count, 1)
            for n in range(1, count + 1):
                yield f"name-{position.key}-{n}", Pick(position, is_kicker=kicks and n == 1)

    def _named_picks(self) -> list[tuple[str, Pick]]:
        """Returns the picks that get a box for a name, which are a full roster at most."""
        return list(islice(self._picks(), MOST_PLAYERS))

    def _kicker(self) -> str | None:
        return self._valid("kicker") if "kicker" in self.fields else None

    def _count(self, name: str) -> int | None:
        """Returns the typed count, even past its limit, for the total. None if it is no count."""
        try:
            count: int = self.fields[name].to_python(self[name].value()) or 0
        except forms.ValidationError:
            return None
        return count if 0 <= count <= _HIGHEST_COUNTED else None

    def _valid(self, name: str) -> Any:
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None


def typed_in(data: Mapping[str, Any], race: Race) -> dict[str, str]:
    """What was sent for any field that this race's form can have, fit to be stored."""
    names = ["name", "colour", "trim", "coach", "kicker", *assets_of(race)]
    for position in race.positions:
        names.append(f"count-{position.key}")
        names += [f"name-{position.key}-{n}" for n in range(1, MOST_PLAYERS + 1)]
    return {name: data[name][:_LONGEST_KEPT].replace("\0", "") for name in names if name in data}
