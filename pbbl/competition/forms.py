"""The forms for drawing, dating, changing and closing a season, and for challenges."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.forms import BoundField

from pbbl.core.edit_forms import EditForm, Replaces
from pbbl.core.fields import DateField, NameField, NoteField, ReasonField, ValueForm, either
from pbbl.rules.season import bracket
from pbbl.rules.season.draw import MOST_ROUNDS, Pairing
from pbbl.teams.models import Team


def team_field(label: str) -> "forms.ModelChoiceField[Team]":
    return forms.ModelChoiceField(Team.objects.none(), label=label, empty_label="Choose…")


class DrawForm(EditForm):
    legs = forms.TypedChoiceField(
        label="Format",
        choices=[
            (1, "Round robin: each team meets each other once"),
            (2, "Double round robin: home and away"),
            (0, "Open play: coaches challenge each other"),
        ],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def __init__(
        self,
        data: Any,
        *,
        teams: Iterable[Team],
        legs: int,
        entered: Mapping[int, str],
        written: Sequence[Pairing],
    ) -> None:
        super().__init__(data, initial={"legs": legs})
        if written:
            warning = "Fixtures were written after you opened the page, and a draw replaces them."
            self.replaces = Replaces(written, warning)
        self.teams = list(teams)
        for team in self.teams:
            self.fields[f"out-{team.pk}"] = forms.BooleanField(
                label=f"Whether {team} sit out",
                required=False,
                initial=bool(entered) and team.pk not in entered,
            )
            field = NameField(
                label=f"Division of {team}",
                required=False,
                max_length=20,
                initial=entered.get(team.pk, ""),
            )
            field.widget.attrs |= {"aria-label": field.label, "placeholder": "Division"}
            self.fields[f"division-{team.pk}"] = field

    def rows(self) -> list[tuple[Team, BoundField, BoundField]]:
        return [(team, self[f"out-{team.pk}"], self[f"division-{team.pk}"]) for team in self.teams]

    def divisions(self) -> dict[int, str]:
        data = self.cleaned_data
        spellings = dict[str, str]()
        typed = {t.pk: data[f"division-{t.pk}"] for t in self.teams if not data[f"out-{t.pk}"]}
        return {team: spellings.setdefault(name.casefold(), name) for team, name in typed.items()}


class WrittenFixturesForm(EditForm):
    text = NoteField(
        label="Fixtures",
        max_length=100_000,
        rows=20,
        help_text="One a line, as “Home v Away”, under lines like “Round 1”. Or paste the columns "
        "round, home and away from a spreadsheet.",
    )


class _DatesForm(EditForm):
    is_deadline = either("The dates are", "Deadlines: play by then", "Match days")


class SpacedDatesForm(_DatesForm):
    first = DateField(label="The first round")
    days = forms.IntegerField(label="Days between rounds", min_value=1, max_value=90, initial=7)


class RoundDatesForm(_DatesForm):
    def __init__(self, *, rounds: Mapping[int, str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rounds = rounds
        for number, title in rounds.items():
            self.fields[f"round-{number}"] = DateField(label=title, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        dates = {number: data.get(f"round-{number}") for number in self.rounds}
        return {
            "is_deadline": data.get("is_deadline"),
            "dates": {number: day for number, day in dates.items() if day},
        }


class JoinLateForm(ValueForm):
    team = team_field("Team")
    division = forms.ChoiceField(label="Division", required=False)


class DropOutForm(ValueForm):
    team = team_field("Team")
    forfeit = either("Its open fixtures are", "Forfeited to the opponents", "Cancelled")


class ReinstateForm(ValueForm):
    team = team_field("Team")


class ReplaceForm(ValueForm):
    team = team_field("Leaving")
    newcomer = team_field("Taking its place")


class AdjustmentForm(ValueForm):
    team = team_field("Team")
    points = forms.IntegerField(
        label="Points to add",
        min_value=-999,
        max_value=999,
        help_text="Like 2, or -3 to take them.",
    )
    reason = ReasonField()


class FixtureForm(ValueForm):
    home = team_field("At home")
    away = team_field("Away")
    round = forms.IntegerField(label="Round", min_value=1, max_value=MOST_ROUNDS, required=False)


class ChallengeForm(ValueForm):
    challenger = team_field("Your team")
    opponent = team_field("Opponent")
    at_home = either("Where", "At your ground", "At theirs")
    is_friendly = either(
        "For", "A friendly: gold and injuries count, the table does not", "The league table"
    )


class PlayoffForm(forms.Form):
    size = forms.IntegerField(
        label="Teams",
        min_value=bracket.FEWEST_TEAMS,
        max_value=bracket.MOST_TEAMS,
        help_text="Seeded from the table. The best seeds get any byes, and play at home.",
    )
    neutral_final = forms.BooleanField(label="The final is at a neutral ground", required=False)
    cancel_unplayed = forms.BooleanField(label="Cancel the unplayed fixtures", required=False)


class CloseForm(forms.Form):
    unplayed = forms.ChoiceField(
        label="The rest of them are",
        choices=[
            ("cancel", "Cancelled: they have no result"),
            ("forfeit", "Forfeited by both teams: a loss for each"),
        ],
        required=False,
        widget=forms.RadioSelect,
    )
