"""The forms that draw a stage, write its fixtures, date its rounds and close a season."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.forms import BoundField

from matches.models import Stage
from pbbl.core.edit_forms import EditForm, Replaces
from pbbl.core.fields import DateField, NameField, NoteField, either
from pbbl.rules.season import bracket
from pbbl.rules.season.draw import Pairing
from pbbl.teams.models import Team


def waiver_field() -> forms.BooleanField:
    return forms.BooleanField(label="Waive the limits", required=False)


class DrawForm(EditForm):
    """Who takes part in a stage, with each team's division or its seed."""

    by_hand = forms.BooleanField(label="Take the teams below instead", required=False)
    cancel_unplayed = forms.BooleanField(label="Cancel the unplayed fixtures", required=False)
    waive = waiver_field()

    def __init__(
        self,
        data: Any,
        *,
        stage: Stage,
        teams: Iterable[Team],
        divisions: Mapping[int, str],
        left_out: Sequence[int],
        written: Sequence[Pairing],
        offered: Sequence[str],
    ) -> None:
        """`offered` names those of the three boxes above that the page has a use for."""
        super().__init__(data)
        for name in set(DrawForm.base_fields) - set(offered):
            del self.fields[name]
        if written:
            warning = "Fixtures were written after you opened the page, and a draw replaces them."
            self.replaces = Replaces(written, warning)
        self.teams = list(teams)
        self.is_filled_in = bool(left_out or any(divisions.values())) and not stage.source_id
        self.has_seeds = stage.kind == "knock_out"
        self.has_divisions = stage.kind in ("round_robin", "open")
        for team in self.teams:
            self.fields[f"out-{team.pk}"] = forms.BooleanField(
                label=f"Whether {team} sit out", required=False, initial=team.pk in left_out
            )
            if self.has_divisions:
                name = divisions.get(team.pk, "")
                self._add(team, "Division", NameField(max_length=20, initial=name))
            elif self.has_seeds:
                self._add(team, "Seed", forms.IntegerField(min_value=1, max_value=len(self.teams)))

    def _add(self, team: Team, what: str, field: forms.Field) -> None:
        field.label = f"{what} of {team}"
        field.required = False
        field.widget.attrs |= {"aria-label": field.label, "placeholder": what}
        self.fields[f"{what.lower()}-{team.pk}"] = field

    def options(self) -> list[BoundField]:
        return [self[name] for name in ("legs", "cancel_unplayed", "waive") if name in self.fields]

    def rows(self) -> list[tuple[Team, BoundField, BoundField | None]]:
        box = "division" if self.has_divisions else "seed" if self.has_seeds else ""
        return [
            (team, self[f"out-{team.pk}"], self[f"{box}-{team.pk}"] if box else None)
            for team in self.teams
        ]

    def _entered(self) -> list[int]:
        return [team.pk for team in self.teams if not self.cleaned_data.get(f"out-{team.pk}")]

    def clean(self) -> None:
        given = [self.cleaned_data.get(f"seed-{team}") for team in self._entered()]
        if twice := [seed for seed in given if seed and given.count(seed) > 1]:
            raise forms.ValidationError(f"Two teams have the seed {twice[0]}.")
        if skipped := set(range(1, max(filter(None, given), default=0))).difference(given):
            raise forms.ValidationError(f"No team has the seed {min(skipped)}. Count up from 1.")

    def divisions(self) -> dict[int, str]:
        spellings: dict[str, str] = {}
        typed = {team: self.cleaned_data.get(f"division-{team}", "") for team in self._entered()}
        return {team: spellings.setdefault(name.casefold(), name) for team, name in typed.items()}

    def seeds(self) -> list[int]:
        given = {self.cleaned_data.get(f"seed-{team}"): team for team in self._entered()}
        return [given[seed] for seed in sorted(filter(None, given))]


class SeasonDrawForm(DrawForm):
    """The draw of a season's first stage, which also chooses its format."""

    def __init__(self, data: Any, *, stage: Stage, **kwargs: Any) -> None:
        super().__init__(data, stage=stage, **kwargs)
        legs = 0 if stage.kind == "open" else stage.plan.legs
        formats = {
            1: "Round robin: each team meets each other once",
            2: "Double round robin: home and away",
            0: "Open play: coaches challenge each other",
        }
        formats.setdefault(legs, f"A round robin of {legs} legs")
        self.fields["legs"] = forms.TypedChoiceField(
            label="Format",
            choices=formats.items(),
            coerce=int,
            initial=legs,
            widget=forms.RadioSelect,
        )


class WrittenFixturesForm(EditForm):
    text = NoteField(
        label="Fixtures",
        max_length=100_000,
        rows=20,
        help_text="One a line, as “Home v Away”, under lines like “Round 1”. Or paste the columns "
        "round, home and away from a spreadsheet.",
    )
    waive = waiver_field()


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


class PlayoffForm(forms.Form):
    size = forms.IntegerField(
        label="Teams",
        min_value=bracket.FEWEST_TEAMS,
        max_value=bracket.MOST_TEAMS,
        help_text="Seeded from the table. The best seeds get any byes, and play at home.",
    )
    neutral_final = forms.BooleanField(label="The final is at a neutral ground", required=False)
    third_place = forms.BooleanField(label="With a match for third place", required=False)
    waive = waiver_field()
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
