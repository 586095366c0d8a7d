"""The form with which a commissioner brings back a fired player."""

from collections.abc import Mapping
from typing import Any

from django import forms

from pbbl.core.fields import ReasonField
from pbbl.rules.money import gold
from pbbl.rules.teams.market import Firing
from pbbl.teams.models import Player


class BringBackForm(forms.Form):
    def __init__(self, fired: Mapping[Player, Firing], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        rows = {str(row.pk): row for row in fired}
        choices = [(key, _label(row, fired[row])) for key, row in rows.items()]
        self.fields["player"] = forms.TypedChoiceField(
            label="Fired player",
            choices=[("", "Choose…"), *reversed(choices)],
            coerce=rows.__getitem__,
            error_messages={"invalid_choice": "He is not among the fired. He may be back already."},
        )
        self.fields["reason"] = ReasonField()


def _label(row: Player, firing: Firing) -> str:
    label = f"{row} ({row.as_value().title}, {row.spp} SPP)"
    return f"{label} for {gold(firing.refund)}" if firing.refund else label
