"""The forms for teams that come and go, for points, and for challenges."""

from collections.abc import Sequence
from typing import Any

from django import forms

from matches.models import Stage
from pbbl.competition.forms.planning import waiver_field
from pbbl.core.fields import ReasonField, ValueForm, either
from pbbl.rules.season.draw import MOST_ROUNDS
from pbbl.teams.models import Team


def team_field(label: str) -> "forms.ModelChoiceField[Team]":
    return forms.ModelChoiceField(Team.objects.none(), label=label, empty_label="Choose…")


class JoinLateForm(ValueForm):
    team = team_field("Team")
    division = forms.ChoiceField(label="Division", required=False)
    keep_free_wins = forms.BooleanField(label="Let the free wins stand", required=False)
    waive = waiver_field()


class DropOutForm(ValueForm):
    team = team_field("Team")
    forfeit = either("Its open fixtures are", "Forfeited to the opponents", "Cancelled")


class ReinstateForm(ValueForm):
    team = team_field("Team")


class ReplaceForm(ValueForm):
    team = team_field("Leaving")
    newcomer = team_field("Taking its place")
    waive = waiver_field()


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
    waive = waiver_field()


class ChallengeForm(ValueForm):
    challenger = team_field("Your team")
    opponent = team_field("Opponent")
    at_home = either("Where", "At your ground", "At theirs")
    is_friendly = either(
        "For", "A friendly: gold and injuries count, the table does not", "The league table"
    )
    stage = forms.TypedChoiceField(label="If not a friendly, in", coerce=int, required=False)
    waive = waiver_field()

    def __init__(
        self, data: Any, *, open_play: Sequence[Stage], may_waive: bool, **kwargs: Any
    ) -> None:
        super().__init__(
            data, stage=[(each.pk, each.competition.name) for each in open_play], **kwargs
        )
        self.open_play = {each.pk: each for each in open_play}
        if len(open_play) < 2:
            del self.fields["stage"]
        if not open_play:
            del self.fields["is_friendly"]
        elif open_play[0].competition.shares_its_season:
            field = self.fields["is_friendly"]
            assert isinstance(field, forms.ChoiceField)
            what = open_play[0].competition.name if len(open_play) == 1 else "A competition"
            field.choices = [(True, "A friendly, which counts in no table"), (False, what)]
        if not (may_waive and any(each.competition.stored_limits for each in open_play)):
            del self.fields["waive"]

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        chosen = data.pop("stage", None) or next(iter(self.open_play), 0)
        is_friendly = data.pop("is_friendly", True)
        return data | {"stage": None if is_friendly else self.open_play[chosen]}
