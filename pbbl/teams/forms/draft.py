"""The team creator's form. Its fields follow the race and the numbers chosen so far."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.forms import BoundField

from pbbl.leagues.form_parts import NameField
from pbbl.leagues.models import Member
from pbbl.rules.races import Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.draft import Draft, Pick
from pbbl.rules.teams.names import made_up_names
from pbbl.rules.teams.roster import MOST_PLAYERS, AssetKind, assets_of


class ColourField(forms.RegexField):
    def __init__(self, **kwargs: Any) -> None:
        invalid = {"invalid": "Pick a colour, or write one like #b3261e."}
        super().__init__(
            r"^#[0-9a-fA-F]{6}\Z", widget=forms.ColorInput, error_messages=invalid, **kwargs
        )


def _count_field(label: str, most: int) -> forms.IntegerField:
    limit = f"0 to {most}."
    return forms.IntegerField(
        label=label,
        min_value=0,
        max_value=most,
        required=False,
        error_messages={"min_value": limit, "max_value": limit},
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
            self.fields["coach"] = forms.ModelChoiceField(
                coaches, label="Coach", empty_label=None, required=False
            )
        self.asset_kinds = [kind for kind in assets_of(race).values() if kind.most]
        for position in race.positions:
            self.fields[f"count-{position.key}"] = _count_field(position.name, position.max)
        for kind in self.asset_kinds:
            self.fields[kind.key] = _count_field(kind.plural, kind.most)
        if rules.kicking:
            self.fields["kicker"] = forms.ChoiceField(
                label="Kicker",
                required=False,
                choices=[("", "No Kicker"), *((p.key, f"One {p.name} kicks") for p in race.line)],
            )
        for field, pick in self._picks():
            self.fields[field] = NameField(label=pick.title, required=False)

    def position_rows(self) -> list[tuple[Position, BoundField]]:
        return [(position, self[f"count-{position.key}"]) for position in self.race.positions]

    def asset_rows(self) -> list[tuple[AssetKind, BoundField]]:
        return [(kind, self[kind.key]) for kind in self.asset_kinds]

    def name_fields(self) -> list[BoundField]:
        return [self[field] for field, _ in self._picks()]

    def suggest_names(self, seed: int) -> None:
        """For those who have none."""
        fields = self.name_fields()
        names = made_up_names(self.race.key, seed, {field.value() for field in fields})
        for field in fields:
            field.initial = field.value() or next(names)

    def details(self) -> dict[str, Any]:
        return {name: self.cleaned_data.get(name) for name in ("name", "colour", "trim", "coach")}

    def as_typed(self) -> dict[str, str]:
        typed = {field.name: str(field.value() or "")[:100].replace("\0", "") for field in self}
        return typed | {"race": self.race.key}

    def draft(self) -> Draft:
        """What has been chosen so far, valid or not."""
        picks = tuple(pick.but(name=self._valid(field) or "") for field, pick in self._picks())
        return Draft(self.race, picks, {k.key: self._count(k.key) for k in self.asset_kinds})

    def _picks(self) -> Iterator[tuple[str, Pick]]:
        kicker = self._valid("kicker") if "kicker" in self.fields else None
        for position in sorted(self.race.positions, key=lambda each: -each.cost):
            count = min(self._count(f"count-{position.key}"), MOST_PLAYERS)
            kicks = position.key == kicker
            for n in range(1, max(count, kicks) + 1):
                yield f"name-{position.key}-{n}", Pick(position, is_kicker=kicks and n == 1)

    def _count(self, name: str) -> int:
        """Past its limit too, so that the total shows what was typed and says what is wrong."""
        try:
            return max(0, min(999, self.fields[name].to_python(self[name].value()) or 0))
        except forms.ValidationError:
            return 0

    def _valid(self, name: str) -> Any:
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None
