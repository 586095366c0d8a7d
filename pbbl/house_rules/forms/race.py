"""The form for a race and its positions."""

from typing import Any

from django import forms

from pbbl.core.fields import GoldField, NameField
from pbbl.house_rules.forms.entries import EntryForm, SkillsField, boxes, price_field, stat_field
from pbbl.rules.house.catalogue import free_key
from pbbl.rules.house.catalogue_checks import LEARNED_CATEGORIES, LEAST_STARTING_GOLD
from pbbl.rules.races import Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.roster import MOST_PLAYERS
from pbbl.rules.values import to_json

_LETTERS = "G, A, S, P and M: General, Agility, Strength, Passing and Mutation."


class LettersField(forms.CharField):
    """The letters of some skill categories, however they are spaced."""

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False, max_length=20)

    def clean(self, value: Any) -> str:
        letters = "".join(dict.fromkeys(filter(str.isalpha, super().clean(value).upper())))
        if set(letters) - set(LEARNED_CATEGORIES):
            raise forms.ValidationError(f"Use the letters {_LETTERS}")
        return letters


class PositionForm(forms.Form):
    key = forms.CharField(widget=forms.HiddenInput, required=False, max_length=40)
    name = NameField(label="Position")
    max = forms.IntegerField(label="At most", min_value=1, max_value=MOST_PLAYERS)
    cost = price_field("Price")
    ma = stat_field("MA")
    st = stat_field("ST")
    ag = stat_field("AG")
    av = stat_field("AV")
    normal = LettersField("Normal, like G")
    double = LettersField("Doubles, like ASP")
    is_line = forms.BooleanField(label="Supplies journeymen and the Kicker", required=False)
    is_closed = forms.BooleanField(label="Closed to new players", required=False)

    def __init__(self, *args: Any, rules: Rules, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["skills"] = SkillsField(rules)

    def short_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("max", "cost", "ma", "st", "ag", "av", "normal", "double")]


PositionForms = forms.formset_factory(
    PositionForm, can_delete=True, max_num=MOST_PLAYERS, absolute_max=2 * MOST_PLAYERS
)


class RaceForm(EntryForm):
    name = NameField(label="Name")
    reroll_cost = price_field("Price of a re-roll")
    starting_gold = GoldField(
        label="Starting gold",
        least=LEAST_STARTING_GOLD,
        required=False,
        help_text="Leave it empty to use the league's.",
    )
    apothecary = forms.BooleanField(label="It can hire an apothecary", required=False, initial=True)
    necromancer = forms.BooleanField(label="It has a Necromancer", required=False)
    table = forms.CharField(
        label="Paste a table of positions",
        required=False,
        strip=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 4, "wrap": "off"}),
        help_text="From a spreadsheet, headed Qty, Position, Cost, MA, ST, AG, AV, Skills, Normal, "
        "Double. It adds to the positions here, and replaces one of the same name.",
    )

    def add_fields(self) -> None:
        race: Race | None = self.old
        self.fields["is_banned"].label = "Closed to new teams"
        stars = [
            each for each in self.rules.stars.values() if not (race and race.is_among(each.races))
        ]
        note = "Those whose own pages name this race play for it too." if race else ""
        self.fields["stars"] = boxes("Its star players", ((e.key, e.billing) for e in stars), note)
        self.positions = self._formset(self.data if self.is_bound else None, _rows_of(race))

    def start_as_a_copy_of(self, race: Race) -> None:
        stars = [key for key, star in self.rules.stars.items() if star.plays_for(race)]
        self.initial = to_json(race) | {"name": "", "stars": stars}
        self.positions = self._formset(None, _rows_of(race))

    def _formset(self, data: Any, rows: list[dict[str, Any]]) -> Any:
        initial = None if data else rows
        return PositionForms(
            data, initial=initial, prefix="positions", form_kwargs={"rules": self.rules}
        )

    def again_with(self, pasted: list[dict[str, object]]) -> "RaceForm":
        """Returns an unbound form with what was typed, those positions, and room for one more."""
        typed = [{field.name: field.value() for field in form} for form in self.positions]
        rows = {str(row["name"]).casefold(): row for row in typed if row["name"]}
        for row in pasted:
            name = str(row["name"]).casefold()
            rows[name] = rows.get(name, {}) | row
        again = RaceForm(None, rules=self.rules, old=self.old, is_banned=False)
        again.initial = {field.name: field.value() for field in self} | {"table": ""}
        again.positions = again._formset(None, list(rows.values()))
        return again

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.positions.is_valid()])

    def entry(self) -> Race:
        data = self.cleaned_data
        kept = (form for form in self.positions if form not in self.positions.deleted_forms)
        rows = [form.cleaned_data for form in kept if form.cleaned_data]
        for row in rows:
            row["key"] = row["key"] or free_key(row["name"], [each["key"] for each in rows])
        return Race(
            key=self.old.key if self.old else "",
            name=data["name"],
            reroll_cost=data["reroll_cost"],
            starting_gold=data["starting_gold"],
            apothecary=data["apothecary"],
            necromancer=data["necromancer"],
            stars=tuple(data["stars"]),
            line_positions=tuple(row["name"] for row in rows if row["is_line"]),
            closed_positions=tuple(row["key"] for row in rows if row["is_closed"]),
            positions=tuple(
                Position(**{name: row[name] for name in Position.__struct_fields__}) for row in rows
            ),
        )


def _rows_of(race: Race | None) -> list[dict[str, Any]]:
    if race is None:
        return []
    return [
        to_json(each)
        | {"is_line": each in race.line, "is_closed": each.key in race.closed_positions}
        for each in race.positions
    ]
