"""The commissioner's forms for a fixture or a match."""

from collections.abc import Sequence
from typing import Any

from django import forms

from matches.models import Fixture
from pbbl.core.edit_forms import EditForm, Replaces
from pbbl.core.fields import ReasonField, ValueForm
from pbbl.rules.match.corrections import Clash
from pbbl.rules.season.draw import MOST_ROUNDS
from pbbl.rules.sides import SIDES


class ReasonForm(forms.Form):
    reason = ReasonField()


class RearrangeForm(EditForm):
    swap = forms.BooleanField(label="Swap the home side", required=False)
    neutral = forms.BooleanField(label="At a neutral ground", required=False)
    round = forms.IntegerField(label="Round", min_value=1, max_value=MOST_ROUNDS)
    doubling_up = forms.BooleanField(label="Even if a team then plays twice in it", required=False)

    def __init__(self, *, fixture: Fixture, **kwargs: Any) -> None:
        warning = f"After you opened the page, this became {fixture}."
        super().__init__(
            initial={"neutral": fixture.neutral, "round": fixture.round},
            replaces=Replaces(fixture.home_id, warning),
            **kwargs,
        )
        if fixture.kind != "league" or fixture.round is None:
            del self.fields["round"], self.fields["doubling_up"]

    def replaces_a_newer_value(self) -> bool:
        """Only a swap conflicts with a newer change, since a second swap would undo the first."""
        return bool(self["swap"].data) and super().replaces_a_newer_value()


class ForfeitForm(ValueForm):
    winner = forms.ChoiceField(label="Result", widget=forms.RadioSelect)
    reason = ReasonField()

    def clean_winner(self) -> str | None:
        winner: str = self.cleaned_data["winner"]
        return winner if winner in (*SIDES, "draw") else None


class CorrectionForm(ReasonForm):
    """A ruling on each thing that the correction runs into."""

    def __init__(self, data: Any, clashes: Sequence[Clash]) -> None:
        super().__init__(data)
        self._keys = [clash.key for clash in clashes]
        for clash in clashes:
            self.fields[clash.key] = forms.ChoiceField(
                label=clash.text,
                choices=[(key, remedy.label) for key, remedy in clash.remedies.items()],
                widget=forms.RadioSelect,
                error_messages={"required": "Rule on this, or cancel."},
            )
        self.order_fields(self._keys)

    def rulings(self) -> dict[str, str]:
        return {key: self.cleaned_data[key] for key in self._keys}
