"""The forms that set a competition up: its shape, its name, its limits and its stages."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import QuerySet

from matches.models import Competition, Stage
from pbbl.core.edit_forms import EditForm
from pbbl.core.fields import GoldField, NameField, RowsField
from pbbl.rules.season.draw import MOST_LEGS
from pbbl.rules.season.limits import Limits
from pbbl.rules.season.stages import KINDS, SHAPES, Plan, place_in_words
from pbbl.rules.values import to_json
from pbbl.teams.models import Team

_MOST_PLACES = 64


class NewCompetitionForm(forms.Form):
    name = NameField(label="Name")
    shape = forms.ChoiceField(
        label="Start from",
        choices=[(key, f"{shape.name}: {shape.about}") for key, shape in SHAPES.items()],
        initial="cup",
        widget=forms.RadioSelect,
    )

    is_for_all = forms.BooleanField(label="Every team plays", required=False, initial=True)

    def __init__(self, data: Any, teams: QuerySet[Team]) -> None:
        super().__init__(data)
        self.every_team = teams
        self.fields["teams"] = RowsField(
            teams,
            label="Or only these",
            required=False,
            help_text="With nothing ticked, you pick them later, or take them from a table.",
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        usual = self.every_team if data.pop("is_for_all", False) else ()
        return data | {"teams": list(data.get("teams") or usual)}


class NameForm(EditForm):
    name = NameField(label="Name")
    is_main = forms.BooleanField(label="Its table is the league's", required=False)

    def __init__(self, *, competition: Competition, **kwargs: Any) -> None:
        super().__init__(initial={"name": competition.name}, **kwargs)
        if competition.is_main:
            del self.fields["is_main"]


class NewStageForm(forms.Form):
    name = NameField(label="Name", help_text="Like Play-offs, or Second half.")
    kind = forms.ChoiceField(label="Format", choices=KINDS.items(), initial="knock_out")
    reopen = forms.BooleanField(label="Take back its title and its prizes", required=False)

    def __init__(self, *, has_ended: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if not has_ended:
            del self.fields["reopen"]


class EndForm(forms.Form):
    cancel_unplayed = forms.BooleanField(label="Cancel any unplayed fixtures", required=False)


def _limit(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=999, required=False)


class LimitsForm(EditForm):
    teams_a_coach = _limit("Most teams from one coach")
    teams_a_race = _limit("Most teams of one race")
    new_teams_only = forms.BooleanField(label="New teams only", required=False)
    value_cap = GoldField(label="Highest team value, on entry", required=False)
    matches = _limit("Most matches for one team")
    matches_a_week = _limit("Most matches for one team from Monday to Sunday")
    meetings = _limit("Most meetings with one opponent")
    before_a_rematch = _limit("Other matches before a rematch")
    to_qualify = _limit("Matches needed to qualify")

    def __init__(self, *, limits: Limits, **kwargs: Any) -> None:
        super().__init__(initial=to_json(limits), **kwargs)

    def clean(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        return {"limits": Limits(**given)}


def _place_field(label: str) -> forms.TypedChoiceField:
    places = (-1, *range(1, _MOST_PLACES + 1), *range(-2, -_MOST_PLACES - 1, -1))
    choices = [(place, place_in_words(place).capitalize()) for place in places]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int)


class StageForm(EditForm):
    """A stage's plan. It has the fields of its present format."""

    name = NameField(label="Name")
    kind = forms.ChoiceField(
        label="Format",
        choices=KINDS.items(),
        help_text="After a change of format, open this page again for its options.",
    )
    legs = forms.IntegerField(label="Legs", min_value=1, max_value=MOST_LEGS)
    rounds = forms.IntegerField(
        label="Rounds",
        min_value=1,
        max_value=30,
        required=False,
        help_text="Leave it empty, and it follows from the teams: 3 for 8, and 5 for 32.",
    )
    groups = forms.IntegerField(
        label="Groups",
        min_value=1,
        max_value=26,
        required=False,
        help_text="Leave it empty for groups of about four.",
    )
    grouping = forms.ChoiceField(
        label="Teams are put in groups",
        choices=[
            ("spread", "So that the groups are equally strong"),
            ("in_order", "By place, with the best in the first"),
            ("same", "As they were in the earlier stage"),
        ],
    )
    up_and_down = forms.IntegerField(
        label="Teams up and down, next season",
        min_value=0,
        max_value=20,
        help_text="Divisions rank in the alphabetical order of their names.",
    )
    seeding = forms.ChoiceField(
        label="The draw is", choices=[("seeds", "Seeded by place"), ("random", "At random")]
    )
    third_place = forms.BooleanField(label="With a match for third place", required=False)
    neutral_final = forms.BooleanField(label="The final is at a neutral ground", required=False)
    source = forms.TypedChoiceField(
        label="Its teams come from", coerce=int, empty_value=None, required=False
    )
    first_place = _place_field("If from a stage: those who finish")
    last_place = _place_field("Down to")
    of_each_group = forms.BooleanField(label="Those places of each group", required=False)
    carries_points = forms.BooleanField(label="Teams keep the points that they had", required=False)
    ends_by_itself = forms.BooleanField(
        label="If it is the last stage, its last match decides the title",
        required=False,
        help_text="Otherwise the title waits for you, so that you can still add play-offs.",
    )

    _ONLY_FOR = {
        "legs": ("round_robin",),
        "rounds": ("swiss",),
        "groups": ("round_robin", "open"),
        "grouping": ("round_robin", "open"),
        "up_and_down": ("round_robin", "open"),
        "third_place": ("knock_out",),
        "neutral_final": ("knock_out",),
        "carries_points": ("round_robin", "open", "swiss"),
        "ends_by_itself": ("round_robin", "swiss"),
    }
    _EMPTY_FOR_NONE = frozenset({"rounds", "groups"})
    _NEED_A_SOURCE = ("source", "first_place", "last_place", "of_each_group", "carries_points")

    def __init__(self, *, stage: Stage, others: Iterable[Stage], **kwargs: Any) -> None:
        initial = {name: getattr(stage.plan, name) for name in Plan.__struct_fields__}
        initial |= {name: initial[name] or None for name in self._EMPTY_FOR_NONE}
        initial |= {name: getattr(stage, name) for name in ("name", "kind", "ends_by_itself")}
        super().__init__(initial=initial | {"source": stage.source_id}, **kwargs)
        self.stage = stage
        self.sources = {each.pk: each for each in others}
        source = self.fields["source"]
        assert isinstance(source, forms.ChoiceField)
        named = ((pk, each.full_name) for pk, each in self.sources.items())
        source.choices = [("", "The teams that you pick"), *named]
        unwanted = {name for name, kinds in self._ONLY_FOR.items() if stage.kind not in kinds}
        for name in unwanted.union(() if self.sources else self._NEED_A_SOURCE):
            del self.fields[name]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for name in self._EMPTY_FOR_NONE & data.keys():
            data[name] = data[name] or 0
        planned = {name: data.pop(name) for name in Plan.__struct_fields__ if name in data}
        data.setdefault("ends_by_itself", self.stage.ends_by_itself)
        source = self.sources.get(data.get("source") or 0)
        return data | {"plan": self.stage.plan.but(**planned), "source": source}
