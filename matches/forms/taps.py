"""The forms that read what a tap in the console sends."""

import re
from typing import Any, cast, get_args

from django import forms

from matches.console.event_writer import AnswerInput
from matches.console.tiles import Fields, taps_by_kind
from pbbl.core.fields import DateField, GoldField, NameField
from pbbl.rules.match import events
from pbbl.rules.match.events import Play
from pbbl.rules.match.plays.casualty import CAUSES
from pbbl.rules.sides import SIDES, Side, side_named

MOST_STEPS = 50


def _among(keys: Any, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(key, key) for key in keys], **options)


def split(player: str) -> tuple[Side, str]:
    """Reads a player who is written as `home:his-id`."""
    side, key = player.split(":")
    return side_named(side), key


class PlayerField(forms.RegexField):
    """A player of either team."""

    def __init__(self, *, label: str) -> None:
        messages = {"invalid": "pick a player."}
        pattern = r"^(home|away):[\w-]{1,80}\Z"
        super().__init__(pattern, label=label, required=False, error_messages=messages)

    def clean(self, value: Any) -> tuple[Side, str] | None:
        written = super().clean(value)
        return split(written) if written else None


class StepsField(forms.Field):
    """The keys of steps before kick-off. Which there are depends on the match's rules."""

    widget = forms.MultipleHiddenInput

    def clean(self, value: Any) -> tuple[str, ...]:
        steps = tuple(dict.fromkeys(value or ()))
        if len(steps) > MOST_STEPS or not all(re.fullmatch(r"[\w-]{1,40}", key) for key in steps):
            raise forms.ValidationError("those are not steps of this match.")
        return steps


class PlacingForm(forms.Form):
    """Where in the match a play goes, and how much of the log its sender had seen."""

    before = forms.CharField(max_length=36, required=False)
    replaces = forms.CharField(max_length=36, required=False)
    seen = forms.IntegerField(min_value=0, max_value=10**6, required=False)
    seconds_late = forms.IntegerField(min_value=0, max_value=10**8, required=False)
    tapped_at = forms.IntegerField(min_value=0, max_value=10**14, required=False)

    def clean(self) -> None:
        matched = self.data.get("matched", "").split()
        self.cleaned_data["distinct_from"] = None if self.data.get("another") else matched


class PlayForm(forms.Form):
    kind = forms.ChoiceField(
        label="What happened", choices=lambda: [(kind, kind) for kind in taps_by_kind()]
    )
    player = PlayerField(label="Who")
    subject = PlayerField(label="To whom")
    cause = _among(CAUSES, required=False)
    edge = forms.CharField(max_length=20, required=False)
    side = _among(SIDES, required=False)
    rule = forms.CharField(max_length=60, required=False)
    missed = forms.BooleanField(required=False)
    number = forms.IntegerField(min_value=1, max_value=99, required=False)
    text = NameField(label="The note", max_length=200, required=False)
    steps = StepsField(required=False)
    day = DateField(label="The day", required=False)

    def clean(self) -> None:
        if tap := taps_by_kind().get(self.cleaned_data.get("kind", "")):
            for name in tap.needs:
                if not self.cleaned_data.get(name) and name not in self.errors:
                    self.add_error(name, "that was left empty.")

    def play(self) -> Play:
        return taps_by_kind()[self.cleaned_data["kind"]].play(cast(Fields, self.cleaned_data))


class WhistleForm(forms.Form):
    conceded_by = _among(SIDES, required=False)
    was_forced = forms.BooleanField(required=False)

    def play(self) -> events.FinalWhistle:
        side = self.cleaned_data["conceded_by"] or None
        return events.FinalWhistle(side, bool(side and self.cleaned_data["was_forced"]))


class AbandonForm(forms.Form):
    result = _among(get_args(events.Ruling), label="The result")
    injuries = forms.BooleanField(required=False)
    points = forms.BooleanField(required=False)
    collapses = forms.BooleanField(required=False)


class AnswerForm(forms.Form):
    prompt = forms.CharField(max_length=200)
    replaces = forms.CharField(max_length=36, required=False)
    total = forms.IntegerField(label="The dice", required=False)
    choice = forms.CharField(max_length=100, required=False, empty_value=None)
    gold = GoldField(label="The gold", required=False)
    fans = forms.IntegerField(label="The gate", required=False)

    def answer_input(self) -> AnswerInput:
        """Returns the answer. A tapped button wins over whatever was half typed beside it."""
        data = self.cleaned_data
        if "roll" in self.data or data["choice"]:
            return AnswerInput(choice=None if "roll" in self.data else data["choice"])
        amount = data["fans"] if data["gold"] is None else data["gold"]
        return AnswerInput(total=data["total"], amount=amount)

    def clean(self) -> None:
        if "roll" in self.data or self.cleaned_data.get("choice"):
            for name in ("total", "gold", "fans"):
                self.errors.pop(name, None)
        elif not self.errors and self.answer_input() == AnswerInput():
            raise forms.ValidationError("Type the figure first, or tap one of the buttons.")


class ConfirmForm(forms.Form):
    sequence = forms.IntegerField()
    for_both = forms.BooleanField(required=False)


class PlannedForm(forms.Form):
    prompt = forms.CharField(max_length=300)
    side = forms.ChoiceField(choices=[(side, side) for side in SIDES])
