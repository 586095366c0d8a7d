"""Fields and rendering that every app's forms share."""

import re
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting

from pbbl.core import markdown
from pbbl.core.limits import NAME_LENGTH, NOTE_LENGTH
from pbbl.rules.money import K, gold
from pbbl.rules.settings import MOST_GOLD


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class NameField(forms.CharField):
    """One line, with stray spaces and control characters taken out."""

    def __init__(self, *, max_length: int = NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join(re.sub(r"[\x01-\x1f\x7f]", " ", super().to_python(value) or "").split())


class NoteField(forms.CharField):
    def __init__(self, *, max_length: int = NOTE_LENGTH, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class MarkdownField(NoteField):
    def __init__(self, *, max_length: int = 10_000, rows: int = 10, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "Markdown works: **bold**, *italics*, lists and links.")
        super().__init__(max_length=max_length, rows=rows, **kwargs)

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)  # First, so that an overlong text is never parsed.
        if objection := markdown.objection_to(text):
            raise forms.ValidationError(objection)
        return text


class ReasonField(NameField):
    def __init__(self) -> None:
        super().__init__(label="Reason", max_length=150, help_text="Every member can read it.")


class RowsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    """Tick boxes for rows. An id that is too large for the database is a bad choice, not a 500."""

    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:
            raise forms.ValidationError("Choose from the list.") from None


class ValueForm(forms.Form):
    """A form whose choices are given when it is made, by the names of their fields."""

    def __init__(
        self, data: Any = None, *, prefix: str | None = None, initial: Any = None, **choices: Any
    ) -> None:
        super().__init__(data, prefix=prefix, initial=initial)
        for name, options in choices.items():
            field = self.fields[name]
            setattr(
                field,
                "queryset" if isinstance(field, forms.ModelChoiceField) else "choices",
                options,
            )


def either(label: str, yes: str, no: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=[(True, yes), (False, no)],
        coerce=lambda value: value == "True",
        initial=True,
        widget=forms.RadioSelect,
    )


class DateField(forms.DateField):
    """A date, year first only, as a date picker sends it: 03/04 could be March or April."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            input_formats=["%Y-%m-%d"],
            widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2200, 1, 1))],
            error_messages={"invalid": "Write the date as 2027-03-31."},
            **kwargs,
        )


class GoldField(forms.Field):
    """Gold as coaches write it: 90, 90k, 90,000 and 90.000 are all 90k."""

    _WRITTEN = re.compile(r"(-?)(\d{1,3}(?:[,.]\d{3})+|\d{1,12})(k|gold|)")
    _PIECES_FROM = 10_000  # A bare number this large is in pieces, not thousands.

    def __init__(self, *, least: int = 0, most: int = MOST_GOLD, **kwargs: Any) -> None:
        super().__init__(widget=forms.TextInput({"size": 8, "autocomplete": "off"}), **kwargs)
        self.least = least
        self.most = most

    def prepare_value(self, value: Any) -> Any:
        return gold(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        text = "".join(str(value or "").lower().replace("−", "-").split())
        if not text:
            return None
        written = self._WRITTEN.fullmatch(text)
        if not written:
            raise forms.ValidationError("Write gold in whole thousands, like 90k.")
        sign, digits, unit = written.groups()
        pieces = self._in_pieces(int(re.sub(r"[,.]", "", digits)), unit)
        pieces = -pieces if sign else pieces
        if not self.least <= pieces <= self.most:
            raise forms.ValidationError(f"From {gold(self.least)} to {gold(self.most)}, please.")
        return pieces

    def _in_pieces(self, number: int, unit: str) -> int:
        if unit == "gold":  # As an odd sum from a rule pack is shown.
            return number
        if not unit and K <= number < self._PIECES_FROM and number % K == 0:
            raise forms.ValidationError(f"Is that {number // K}k or {number:,}k? Add the k.")
        pieces = number * K if unit or number < self._PIECES_FROM else number
        if pieces % K:
            raise forms.ValidationError("Write gold in whole thousands, like 90k.")
        return pieces


class ColourField(forms.RegexField):
    def __init__(self, **kwargs: Any) -> None:
        invalid = {"invalid": "Pick a colour, or write one like #b3261e."}
        super().__init__(
            r"^#[0-9a-fA-F]{6}\Z", widget=forms.ColorInput, error_messages=invalid, **kwargs
        )
