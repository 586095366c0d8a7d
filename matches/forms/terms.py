"""The form for the terms of a competition, a stage or one fixture."""

from typing import Any

from django import forms

from matches.models import Fixture
from matches.models.competitions import HasTerms
from pbbl.core.edit_forms import EditForm
from pbbl.core.fields import DateField, NameField
from pbbl.leagues.settings_form import setting_field
from pbbl.rules.season.terms import POINTS, Terms
from pbbl.rules.setting_notes import NOTES
from pbbl.rules.settings import Rules
from pbbl.rules.values import to_json

_YES_OR_NO = {True: "Yes", False: "No"}
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "lasting_harm": ("Injuries and deaths are permanent", _YES_OR_NO),
    "star_player_points": ("Star Player Points", _YES_OR_NO),
    "winnings": ("Winnings", {"usual": "Yes", "double": "Doubled", "none": "No"}),
    "fan_factor": ("Fan Factor can change", _YES_OR_NO),
    "mvp": (NOTES["mvp"].label, NOTES["mvp"].choices),
    "heals_at_the_start": ("Everyone is healed when it starts", _YES_OR_NO),
    "neutral": ("At a neutral ground", _YES_OR_NO),
    "overtime": ("A level match goes to overtime", _YES_OR_NO),
    "contingents": ("Gates and deaths count for the contingent upgrades", _YES_OR_NO),
    "ranking": (
        "The table is ranked by",
        {
            "points": "Points",
            "share": "Share of wins",
            "average": "Points a match",
            "best": "The best results",
        },
    ),
}
_NUMBERS = {
    "best_results": ("If by the best results, how many", 1, 100),
    "forfeit_score": ("The winner's score in a forfeit", 0, 20),
}
_FOR_A_TABLE = ("ranking", "best_results", "tie_breaks", *POINTS)
_NOT_FOR_ONE_FIXTURE = ("heals_at_the_start", "neutral", "ranking", "best_results", "tie_breaks")


class TermsForm(EditForm):
    """A field that is left empty takes the term of the level above, which it shows."""

    def __init__(
        self, *, of: HasTerms, above: Terms, rules: Rules, has_a_table: bool, **kwargs: Any
    ) -> None:
        super().__init__(initial=of.stored_terms | {"deadline": of.deadline}, **kwargs)
        usual = above.pinned(rules).but(mvp=above.mvp or rules.mvp)
        for name, (label, choices) in _CHOICES.items():
            self.fields[name] = forms.TypedChoiceField(
                label=label,
                choices=[("", f"As usual: {choices[getattr(usual, name)]}"), *choices.items()],
                coerce={str(value): value for value in choices}.__getitem__,
                empty_value=None,
            )
        for name, (label, least, most) in _NUMBERS.items():
            self.fields[name] = forms.IntegerField(label=label, min_value=least, max_value=most)
        for name in ("tie_breaks", *POINTS):
            self.fields[name] = setting_field(name, NOTES[name])
            self.fields[name].help_text = ""
        self.fields["tie_breaks"].help_text = "With none chosen, they are as usual."
        for name in (*_NUMBERS, *POINTS):
            self.fields[name].widget.attrs["placeholder"] = getattr(usual, name)
        self.fields["deadline"] = DateField(label="A deadline")
        for field in self.fields.values():
            field.required = False
        self.leave_out(*(() if has_a_table else _FOR_A_TABLE))
        self.leave_out(*(() if rules.stadiums else ["contingents"]))

    def leave_out(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        terms = {name: data.pop(name) for name in Terms.__struct_fields__ if name in data}
        given = {name: value for name, value in terms.items() if value not in (None, ())}
        return data | {"terms": to_json(given)}


class FixtureTermsForm(TermsForm):
    def __init__(self, *, fixture: Fixture, rules: Rules, **kwargs: Any) -> None:
        above = Fixture(stage=fixture.stage).terms(rules)
        has_a_table = fixture.kind == "league"
        super().__init__(of=fixture, above=above, rules=rules, has_a_table=has_a_table, **kwargs)
        self.leave_out(*_NOT_FOR_ONE_FIXTURE)
        self.initial = dict(self.initial) | {
            "title": fixture.title,
            "limits_are_waived": fixture.limits_are_waived,
        }
        if not fixture.needs_a_winner:
            self.fields["title"] = NameField(
                label="Its name", required=False, max_length=20, help_text="Like Derby."
            )
        if fixture.competition and fixture.competition.limits.matches_a_week:
            self.fields["limits_are_waived"] = forms.BooleanField(
                label="Waive the limit of matches a week", required=False
            )
        self.order_fields(["title", "deadline", "limits_are_waived"])
