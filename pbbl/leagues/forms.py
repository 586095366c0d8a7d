from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.text import slugify

from pbbl.leagues.form_parts import NameField
from pbbl.rules.presets import DEFAULT_PRESET, PRESETS


class LeagueForm(forms.Form):
    name = NameField(label="League name", max_length=60)
    is_public = forms.TypedChoiceField(
        label="Who can read it",
        choices=[(True, "Anyone with the link"), (False, "Members only")],
        coerce=lambda value: value == "True",
        initial=True,
        widget=forms.RadioSelect,
    )


class FoundLeagueForm(LeagueForm):
    slug = forms.SlugField(
        label="Address",
        max_length=40,
        required=False,
        help_text="The league's pages are at /l/this/. Leave it empty to use the name.",
        error_messages={"invalid": "Use plain letters, numbers and hyphens."},
    )
    preset = forms.ChoiceField(
        label="Rules to start from",
        choices=[
            (key, format_html("<b>{}</b> {} <small>{}</small>", p.name, p.summary, p.makes_useless))
            for key, p in PRESETS.items()
        ],
        initial=DEFAULT_PRESET,
        widget=forms.RadioSelect,
    )
    field_order = ["name", "slug", "preset", "is_public"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "slug" in data and "name" in data:
            data["slug"] = data["slug"].lower() or slugify(data["name"])[:40]
            if not data["slug"]:
                self.add_error("slug", "This name makes no address, so type one in plain letters.")
        return data
