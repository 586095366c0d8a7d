"""The form for a league's rules, made from the settings' own types and notes."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms import BoundField
from msgspec import inspect

from pbbl.core.edit_forms import EditForm
from pbbl.core.fields import GoldField
from pbbl.rules.season.tie_breaks import MOST_IN_USE, TIE_BREAKS
from pbbl.rules.setting_notes import GROUPS, Note
from pbbl.rules.settings import Rules

_RULES_TYPE = inspect.type_info(Rules)
assert isinstance(_RULES_TYPE, inspect.StructType)
_TYPES = {field.name: field.type for field in _RULES_TYPE.fields}
_TIE_BREAK_CHOICES = [("", "—"), *((key, each.name) for key, each in TIE_BREAKS.items())]


class _InOrder(forms.MultiWidget):
    template_name = "forms/in_order.html"
    use_fieldset = False

    def decompress(self, value: Any) -> list[Any]:
        return list(value or ())

    def id_for_label(self, id_: str) -> str:
        return f"{id_}_0"


class TieBreaksField(forms.MultiValueField):
    choices = _TIE_BREAK_CHOICES  # So that a conflict is told by their names.

    def __init__(self, **kwargs: Any) -> None:
        places = range(1, MOST_IN_USE + 1)
        selects = [
            forms.Select({"aria-label": f"Tie-break {n}"}, _TIE_BREAK_CHOICES) for n in places
        ]
        fields = [forms.ChoiceField(choices=_TIE_BREAK_CHOICES, required=False) for _ in places]
        super().__init__(fields, widget=_InOrder(selects), required=False, **kwargs)

    def compress(self, data_list: Any) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, data_list)))


def setting_field(name: str, note: Note) -> forms.Field:
    kind = _TYPES[name]
    words: dict[str, Any] = {"label": note.label, "help_text": note.help_in_full}
    if isinstance(kind, inspect.BoolType):
        return forms.BooleanField(required=False, **words)
    if isinstance(kind, inspect.IntType):
        if note.is_gold:
            return GoldField(least=kind.ge or 0, **words)
        return forms.IntegerField(min_value=kind.ge, max_value=kind.le, **words)
    if note.choices:
        return forms.ChoiceField(choices=note.choices.items(), **words)
    return TieBreaksField(**words)


class RulesForm(EditForm):
    def __init__(
        self,
        data: Mapping[str, Any] | None,
        *,
        rules: Rules,
        groups: Mapping[str, Mapping[str, Note]] = GROUPS,
    ) -> None:
        notes = {name: note for group in groups.values() for name, note in group.items()}
        super().__init__(data, initial={name: getattr(rules, name) for name in notes})
        self.fields.update({name: setting_field(name, note) for name, note in notes.items()})
        self._groups = groups

    def groups(self) -> list[tuple[str, list[BoundField]]]:
        return [(title, [self[name] for name in notes]) for title, notes in self._groups.items()]
