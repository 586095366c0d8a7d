"""Forms that edit what is stored, and never undo a newer change in silence.

Such a form is given the stored values as its `initial`, on a POST too. Its page carries a digest
of each value that it showed, so each field has three to compare: shown, typed and current.
"""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import msgspec
from django import forms
from django.utils.formats import date_format
from django.utils.safestring import SafeString

from pbbl.core.digests import digest
from pbbl.rules.words import listed

REMEMBERED = "remembered"
OVERRULE = "Nothing was saved. Send it again to overrule the newer change."
_CONFLICT = "conflict"
_REPLACED = "__replaced__"


@dataclass(frozen=True)
class Replaces:
    """Something that saving overwrites, though the form has no field for it."""

    value: object
    warning: str  # A sentence, for when the value has changed since the page was drawn.


class MergedField(forms.BoundField):
    """A bound field whose data is what was typed or, if it was left alone, the newer value."""

    form: "EditForm"

    @property
    def data(self) -> Any:
        return self.current if self.name in self.form.kept else self.typed

    @property
    def typed(self) -> Any:
        return super().data

    @property
    def current(self) -> Any:
        return self.field.prepare_value(self.initial)

    @cached_property
    def current_digest(self) -> str:
        return self._digest(self.current)

    @cached_property
    def typed_digest(self) -> str:
        return self._digest(self.typed)

    @property
    def is_left_alone(self) -> bool:
        """Whether the field was sent as it was shown, or was not on the page at all."""
        return self.form.shown_digests.get(self.name) in (None, self.typed_digest)

    @property
    def is_as_stored(self) -> bool:
        return self.typed_digest == self.current_digest

    @property
    def is_in_conflict(self) -> bool:
        has_moved_on = self.form.shown_digests.get(self.name) != self.current_digest
        return has_moved_on and not self.is_left_alone and not self.is_as_stored

    @property
    def is_invalid(self) -> bool:
        """Whether it has an error other than a conflict."""
        return any(error.code != _CONFLICT for error in self.errors.as_data())

    @property
    def newer_text(self) -> str:
        """The stored text of a textarea in conflict, which is too long to quote in its error."""
        if self.widget_type == "textarea" and self.is_in_conflict:
            return str(self.current or "")
        return ""

    def conflict_in_words(self) -> str:
        if self.newer_text:
            return "This was changed after you opened the page."
        values = self.current if isinstance(self.current, list | tuple) else [self.current]
        words = [f"“{self._in_words(each)}”" for each in values if each not in (None, "")]
        return f"After you opened the page, this became {listed(words) or 'empty'}."

    def _in_words(self, value: object) -> str:
        if isinstance(value, date):
            return date_format(value, "j F Y")
        labels = {str(key): label for key, label in getattr(self.field, "choices", ())}
        return str(labels.get(str(value), value))

    def _digest(self, value: Any) -> str:
        # Of the cleaned value, so that 90k and 90,000 are the same.
        try:
            return digest(self.form.comparable(self.name, self.field.clean(value)))
        except forms.ValidationError:
            return digest(str(value or ""))


class EditForm(forms.Form):
    """A form that merges what was typed with any newer change, and reports conflicts.

    Its view is under `edit_view`. A template that lays it out prints `form.remembered`.
    """

    bound_field_class = MergedField

    def __init__(self, *args: Any, replaces: Replaces | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.replaces = replaces

    def remembered(self) -> SafeString:
        """Returns the hidden input that holds a digest of each value now stored."""
        digests = {field.name: field.current_digest for field in self.merged_fields()}
        if self.replaces:
            digests[_REPLACED] = digest(self.replaces.value)
        value = msgspec.json.encode(digests).decode()
        return forms.HiddenInput().render(self.add_prefix(REMEMBERED), value)

    @cached_property
    def shown_digests(self) -> dict[str, str]:
        """The digests of what the page showed. With none, all that it sent is taken as typed."""
        sent = self.data.get(self.add_prefix(REMEMBERED), "")
        try:
            return msgspec.json.decode(sent, type=dict[str, str])
        except msgspec.DecodeError:
            return {}

    def merged_fields(self) -> list[MergedField]:
        """Returns every field but the uploads, which show no stored value."""
        return [
            field
            for field in self
            if isinstance(field, MergedField) and not isinstance(field.field, forms.FileField)
        ]

    def comparable(self, name: str, value: Any) -> object:
        """A field's cleaned value, in a shape that is equal whenever its meaning is."""
        if isinstance(self.fields[name], forms.MultipleChoiceField):
            return sorted(value)
        return value

    @cached_property
    def kept(self) -> set[str]:
        """The names of the fields that keep a newer value."""
        return self.fields_to_keep() if self.shown_digests else set()

    def fields_to_keep(self) -> set[str]:
        fields = self.merged_fields()
        return {field.name for field in fields if field.is_left_alone and not field.is_as_stored}

    def kept_labels(self) -> list[str]:
        kept = (field for field in self.visible_fields() if field.name in self.kept)
        return list(dict.fromkeys(str(field.label) for field in kept))

    def conflicts(self) -> list[MergedField]:
        return [field for field in self.merged_fields() if field.is_in_conflict]

    def replaces_a_newer_value(self) -> bool:
        if self.replaces is None or not self.shown_digests:
            return False
        return self.shown_digests.get(_REPLACED) != digest(self.replaces.value)

    def full_clean(self) -> None:
        super().full_clean()
        conflicts = self.conflicts()
        for field in conflicts:
            self.add_error(field.name, forms.ValidationError(field.conflict_in_words(), _CONFLICT))
        if self.replaces and self.replaces_a_newer_value():
            self.add_error(None, f"{self.replaces.warning} {OVERRULE}")
        elif conflicts:
            self.add_error(None, f"What is marked below has changed meanwhile. {OVERRULE}")
