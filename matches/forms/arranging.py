"""The forms for offering times for a match, and for ending an offer."""

from collections.abc import Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils import timezone

from matches.models import Fixture
from matches.services.arranging import MOST_TIMES
from pbbl.core.fields import NameField, RowsField, ValueForm
from pbbl.core.limits import PLACE_LENGTH
from pbbl.rules.sides import SIDES

_AS_A_PICKER_SENDS_IT = "%Y-%m-%dT%H:%M"
_BOXES = 3


class TimesField(forms.Field):
    """Times on the league's clock, from any number of inputs with one name."""

    widget = forms.MultipleHiddenInput
    default_error_messages = {"required": "Tick or enter a time."}
    _one_time = forms.DateTimeField(
        input_formats=[],
        error_messages={"invalid": "Give both the day and the time, as 2027-03-31 19:30."},
    )

    def to_python(self, value: Any) -> list[datetime]:
        typed = [each for each in value or () if each.strip()]
        if len(typed) > 2 * MOST_TIMES:
            raise forms.ValidationError(f"Give {MOST_TIMES} times at most.")
        return [self._read(each) for each in typed]

    def _read(self, typed: str) -> datetime:
        if ":" not in typed:  # A bare day would be read as its midnight.
            raise forms.ValidationError(self._one_time.error_messages["invalid"])
        try:
            moment: datetime = self._one_time.clean(typed)
        except forms.ValidationError as error:
            if error.code == "ambiguous_timezone":
                raise forms.ValidationError(
                    "The clocks change then, so that hour comes twice or not at all. Pick another."
                ) from None
            raise
        if not 2000 <= moment.year <= 2200:
            raise forms.ValidationError("Check the year.")
        return moment


class SeenForm(forms.Form):
    seen = forms.IntegerField(min_value=0, max_value=2**63 - 1, widget=forms.HiddenInput)


class DropOffersForm(SeenForm):
    side = forms.ChoiceField(choices=[(side, side) for side in SIDES])


class OfferForm(SeenForm):
    times = TimesField()
    place = NameField(
        label="Where", max_length=PLACE_LENGTH, required=False, help_text="Only members see it."
    )

    def __init__(self, data: Any, *, suggested: Sequence[datetime], place: str) -> None:
        super().__init__(data, initial={"place": place})
        self.suggested = {
            timezone.localtime(each).strftime(_AS_A_PICKER_SENDS_IT): each for each in suggested
        }
        self.sent: list[str] = [each for each in self["times"].value() or () if each]

    @property
    def ticks(self) -> list[tuple[str, datetime, bool]]:
        """Each suggestion's value and time, and whether it was ticked."""
        return [(value, moment, value in self.sent) for value, moment in self.suggested.items()]

    @property
    def boxes(self) -> list[str]:
        """What was typed into each box for another time."""
        typed = [each for each in self.sent if each not in self.suggested][:MOST_TIMES]
        return [value or "" for value, _ in zip_longest(typed, range(_BOXES))]


class NudgeForm(ValueForm):
    fixtures = RowsField(Fixture.objects.none(), label="Whom to nudge")
