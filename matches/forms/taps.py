"""What a tap in the console sends."""

from collections.abc import Callable
from typing import Any, get_args

from django import forms

from matches.scribe import Said
from pbbl.leagues.form_parts import DateField, GoldField, NameField
from pbbl.rules.match import events
from pbbl.rules.match.events import CAUSES, FEATS, Play
from pbbl.rules.match.pregame import STEPS
from pbbl.rules.sides import SIDES, Side, side_named

_LEAVING_THE_PITCH: dict[str, Callable[[Side, str], Play]] = {
    "knocked_out": events.KnockedOut,
    "sent_off": events.SentOff,
}
_BY_ONE_PLAYER = (*FEATS, "punt", "kickoff", *_LEAVING_THE_PITCH)
_WITH_A_SUBJECT = ("casualty", "pushed", "booted")
_OF_THE_MATCH = ("note", "turn", "new_half", "pause", "resume", "skip", "played_on")


def _among(keys: Any, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(key, key) for key in keys], **options)


class PlayerField(forms.RegexField):
    """A player of either team, as `home:his-id`."""

    def __init__(self, *, label: str) -> None:
        messages = {"invalid": "pick a player."}
        pattern = r"^(home|away):[\w-]{1,80}\Z"
        super().__init__(pattern, label=label, required=False, error_messages=messages)


def split(player: str) -> tuple[Side, str]:
    side, key = player.split(":")
    return side_named(side), key


class PlacingForm(forms.Form):
    """Where in the match a play goes, and how much of the log its sender had seen."""

    before = forms.CharField(max_length=36, required=False)
    replaces = forms.CharField(max_length=36, required=False)
    seen = forms.IntegerField(min_value=0, max_value=10**6, required=False)
    seconds_late = forms.IntegerField(min_value=0, max_value=10**8, required=False)

    def clean(self) -> None:
        matched = self.data.get("matched", "").split()
        self.cleaned_data["distinct_from"] = None if self.data.get("another") else matched


class PlayForm(forms.Form):
    kind = _among(_BY_ONE_PLAYER + _WITH_A_SUBJECT + _OF_THE_MATCH, label="What happened")
    player = PlayerField(label="Who")
    subject = PlayerField(label="To whom")
    cause = _among(CAUSES, required=False)
    edge = forms.CharField(max_length=20, required=False)
    missed = forms.BooleanField(required=False)
    number = forms.IntegerField(min_value=1, max_value=99, required=False)
    text = NameField(label="The note", max_length=200, required=False)
    steps = forms.MultipleChoiceField(choices=STEPS.items(), required=False)
    day = DateField(label="The day", required=False)

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind", "")
        needs = {
            "casualty": ["subject", "cause"],
            "pushed": ["subject", "edge"],
            "booted": ["subject", "player"],
            "note": ["text"],
            "turn": ["number"],
            "new_half": ["number"],
            "skip": ["steps"],
            "played_on": ["day"],
        }
        for name in ["player"] if kind in _BY_ONE_PLAYER else needs.get(kind, []):
            if not self.cleaned_data.get(name) and name not in self.errors:
                self.add_error(name, "that was left empty.")

    def play(self) -> Play:
        data, kind = self.cleaned_data, self.cleaned_data["kind"]
        if kind in _BY_ONE_PLAYER:
            return self._by_one_player(kind, *split(data["player"]))
        by = split(data["player"])[1] if data["player"] else ""
        match kind:
            case "casualty":
                return events.Casualty(*split(data["subject"]), data["cause"], by or None)
            case "pushed":
                return events.Pushed(*split(data["subject"]), data["edge"])
            case "booted":
                return events.Booted(*split(data["subject"]), by)
            case "note":
                return events.Note(data["text"])
            case "turn":
                return events.Turn(data["number"])
            case "new_half":
                return events.NewHalf(data["number"])
            case "skip":
                return events.Skipped(tuple(dict.fromkeys(data["steps"])))
            case "played_on":
                return events.PlayedOn(data["day"].isoformat())
        return events.Paused({"pause": True, "resume": False}[kind])

    def _by_one_player(self, kind: Any, side: Side, player: str) -> Play:
        if kind in ("punt", "kickoff") or (kind == "field_goal" and self.cleaned_data["missed"]):
            return events.Kicked(side, player, bare_kind=kind)
        if kind in FEATS:
            return events.Feat(kind, side, player)
        return _LEAVING_THE_PITCH[kind](side, player)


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

    def said(self) -> Said:
        """A button beats whatever was half typed beside it."""
        data = self.cleaned_data
        if "roll" in self.data or data["choice"]:
            return Said(choice=None if "roll" in self.data else data["choice"])
        return Said(data["total"], None, data["fans"] if data["gold"] is None else data["gold"])

    def clean(self) -> None:
        if "roll" in self.data or self.cleaned_data.get("choice"):
            for name in ("total", "gold", "fans"):
                self.errors.pop(name, None)
        elif not self.errors and self.said() == Said():
            raise forms.ValidationError("Type the figure first, or tap one of the buttons.")


class ConfirmForm(forms.Form):
    sequence = forms.IntegerField()
    for_both = forms.BooleanField(required=False)
