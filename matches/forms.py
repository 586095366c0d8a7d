from django import forms

from pbbl.leagues.form_parts import ReasonField, ValueForm
from pbbl.rules.match.events import CAUSES, FEATS, Casualty, Feat, Kicked
from pbbl.rules.match.snapshot import SIDES, Side
from pbbl.rules.season.draw import MOST_ROUNDS


class PlayerField(forms.RegexField):
    """A player of either team, as `home:his-id`."""

    def __init__(self, *, label: str, required: bool = True) -> None:
        messages = dict.fromkeys(["invalid", "required"], "pick a player.")
        super().__init__(
            r"^(home|away):[\w-]{1,60}\Z", label=label, required=required, error_messages=messages
        )


def _split(value: str) -> tuple[Side, str]:
    side, player = value.split(":")
    return "home" if side == "home" else "away", player


class FeatForm(forms.Form):
    kind = forms.ChoiceField(choices=FEATS.items())
    player = PlayerField(label="Who")

    missed = forms.BooleanField(required=False)

    def play(self) -> Feat | Kicked:
        if self.cleaned_data["missed"] and self.cleaned_data["kind"] == "field_goal":
            return Kicked(*_split(self.cleaned_data["player"]))
        return Feat(self.cleaned_data["kind"], *_split(self.cleaned_data["player"]))


class CasualtyForm(forms.Form):
    player = PlayerField(label="Who is hurt")
    cause = forms.ChoiceField(choices=CAUSES.items())
    by = PlayerField(label="By whom", required=False)

    def play(self) -> Casualty:
        data = self.cleaned_data
        by = _split(data["by"])[1] if data["by"] else None
        return Casualty(*_split(data["player"]), data["cause"], by)


class AnswerForm(forms.Form):
    prompt = forms.CharField(max_length=200)
    total = forms.IntegerField(label="The dice", required=False)
    choice = forms.CharField(max_length=100, required=False, empty_value=None)

    def clean(self) -> None:
        data = self.cleaned_data
        if "roll" in self.data:
            data["total"] = data["choice"] = None
        elif data.get("choice"):
            data["total"] = None
        elif data.get("total") is None and not self.errors:
            raise forms.ValidationError("Type what the dice show, or roll them here.")


class ConfirmForm(forms.Form):
    sequence = forms.IntegerField()
    for_both = forms.BooleanField(required=False)


class DisputeForm(forms.Form):
    reason = ReasonField()


class RearrangeForm(forms.Form):
    swap = forms.BooleanField(label="Swap the home side", required=False)
    neutral = forms.BooleanField(label="At a neutral ground", required=False)
    round = forms.IntegerField(label="Round", min_value=1, max_value=MOST_ROUNDS)
    doubling_up = forms.BooleanField(label="Even if a team then plays twice in it", required=False)


class ForfeitForm(ValueForm):
    winner = forms.ChoiceField(label="Result", widget=forms.RadioSelect)
    reason = ReasonField()

    def clean_winner(self) -> str | None:
        winner: str = self.cleaned_data["winner"]
        return winner if winner in SIDES else None
