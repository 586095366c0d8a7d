"""The forms for founding and describing a league, adding a guest and making an API token."""

from functools import cache
from typing import Any, cast
from zoneinfo import available_timezones

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.html import format_html
from django.utils.text import slugify

from pbbl.core.edit_forms import EditForm
from pbbl.core.fields import MarkdownField, NameField, either
from pbbl.core.limits import CONTACT_LENGTH, PLACE_LENGTH
from pbbl.leagues.pack_files import PackField
from pbbl.rules.house.packs.decoding import BadPack
from pbbl.rules.house.packs.reading import founded_from
from pbbl.rules.presets import DEFAULT_PRESET, PRESETS
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import typical_bills


@cache
def _time_zones() -> list[tuple[str, str]]:
    zones = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc"))
    return [(zone, zone.replace("_", " ")) for zone in ["UTC", *sorted(zones)]]


class LeagueForm(forms.Form):
    name = NameField(label="League name", max_length=60)
    time_zone = forms.ChoiceField(
        label="Time zone",
        choices=_time_zones,
        initial="UTC",
        required=False,
        help_text="Dates and deadlines follow it.",
    )
    is_public = either("Who can read it", "Anyone with the link", "Members only")

    def clean_time_zone(self) -> str:
        return self.cleaned_data["time_zone"] or "UTC"


class DetailsForm(EditForm, LeagueForm):
    welcome = MarkdownField(
        label="A word to visitors",
        required=False,
        max_length=1_000,
        rows=4,
        help_text="Where and when you play, and how to join. It is under every report.",
    )


class ClubNightForm(EditForm):
    usual_day = forms.TypedChoiceField(
        label="Usual night",
        choices=[("", "None"), *WEEKDAYS.items()],
        coerce=int,
        empty_value=None,
        required=False,
    )
    usual_time = forms.TimeField(
        label="Kick-off",
        required=False,
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
        error_messages={"invalid": "Write the time as 19:30."},
    )
    usual_place = NameField(
        label="Usual venue",
        max_length=PLACE_LENGTH,
        required=False,
        help_text="Only members see it.",
    )

    def clean(self) -> None:
        has_a_day = self.cleaned_data.get("usual_day") is not None
        if has_a_day and self.cleaned_data.get("usual_time", "invalid") is None:
            self.add_error("usual_time", "Say what time matches start on that night.")


class ContactForm(EditForm):
    contact = NameField(
        label="Phone, chat name or mail address",
        max_length=CONTACT_LENGTH,
        required=False,
        help_text="Only this league's members see it.",
    )


class GuestForm(forms.Form):
    name = NameField(label="His name")


class FoundLeagueForm(LeagueForm):
    slug = forms.SlugField(
        label="Address",
        max_length=40,
        required=False,
        help_text="A short name for its links, like tuesday-club. Leave it empty to use the name.",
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
    without_reroll_upkeep = forms.BooleanField(
        label="Leave out re-roll upkeep",
        required=False,
        help_text="The Training Room then does nothing, and cannot be bought.",
    )

    pack = PackField(
        label="Or start from a rule pack",
        required=False,
        help_text="Another league's rules, as a file. The choice above is then not used.",
    )

    def clean_pack(self) -> Rules | None:
        try:
            return founded_from(self.cleaned_data["pack"]) if self.files.get("pack") else None
        except BadPack as fault:
            raise forms.ValidationError(str(fault)) from None

    def rules(self) -> Rules:
        """Returns the rules that the league starts with."""
        if from_a_pack := self.cleaned_data["pack"]:
            return cast(Rules, from_a_pack)
        rules = PRESETS[self.cleaned_data["preset"]].rules
        if self.cleaned_data["without_reroll_upkeep"]:
            return rules.but(reroll_upkeep=False)
        return rules

    def costs(self) -> list[dict[str, object]]:
        """Returns what a ground costs a coach, under each preset that has them."""
        return [
            {
                "key": key,
                "name": preset.name,
                "grounds": typical_bills.typical_grounds(preset.rules),
                "rerolls": typical_bills.REROLLS,
                "reroll_cost": typical_bills.REROLL_COST,
                "reroll_upkeep": typical_bills.typical_reroll_upkeep(preset.rules),
            }
            for key, preset in PRESETS.items()
            if preset.rules.stadiums
        ]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "slug" in data and "name" in data:
            data["slug"] = data["slug"].lower() or slugify(data["name"])[:40]
            if not data["slug"]:
                self.add_error("slug", "This name makes no address, so type one in plain letters.")
        return data


class TokenForm(forms.Form):
    name = NameField(label="What it is for")
