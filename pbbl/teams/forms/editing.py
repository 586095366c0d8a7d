"""The forms for editing a team or a player, and for a commissioner's overrides."""

from typing import Any, cast

from django import forms

from pbbl.core.edit_forms import EditForm, Replaces
from pbbl.core.fields import (
    ColourField,
    GoldField,
    MarkdownField,
    NameField,
    ReasonField,
    ValueForm,
)
from pbbl.core.uploads import PictureField
from pbbl.leagues.member_field import MemberChoiceField
from pbbl.leagues.models import Member
from pbbl.rules.dice import D6
from pbbl.rules.settings import MOST_GOLD, Rules
from pbbl.rules.teams.market import HIGHEST_NUMBER
from pbbl.rules.teams.roster import assets_of
from pbbl.rules.teams.rulings import Ruling
from pbbl.teams.models import Team

STORY_LENGTH = 10_000


class TeamForm(EditForm):
    name = NameField(label="Team name")
    colour = ColourField(label="Colour")
    trim = ColourField(label="Trim")
    story = MarkdownField(
        label="The team's story",
        required=False,
        max_length=STORY_LENGTH,
        rows=8,
        help_text="Markdown works: **bold**, *italic*, lists and links.",
    )


class CrestForm(forms.Form):
    """The crest's upload.

    It is apart from `TeamForm` because cleaning it is slow, and must not hold the league's lock.
    """

    crest = PictureField(label="Crest", required=False, note="Without one, we draw yours.")
    remove_crest = forms.BooleanField(label="Go back to the drawn crest", required=False)


class HandOverForm(ValueForm):
    coach = MemberChoiceField(Member.objects.none(), label="New coach", empty_label="Choose…")


class RaceForm(forms.Form):
    def __init__(self, data: Any, rules: Rules) -> None:
        super().__init__(data)
        races = [(key, race.name) for key, race in rules.open_races.items()]
        self.fields["race"] = forms.ChoiceField(label="New race", choices=races)


class HireForm(forms.Form):
    name = NameField(
        label="His name", required=False, help_text="Leave it empty for a made-up one."
    )


class PlayerForm(EditForm):
    name = NameField(label="Name")
    number = forms.IntegerField(
        label="Number",
        min_value=1,
        max_value=HIGHEST_NUMBER,
        help_text="If a team-mate wears it, they swap.",
    )


def _die(label: str) -> forms.TypedChoiceField:
    faces = [(face, face) for face in D6.totals]
    return forms.TypedChoiceField(
        label=label, choices=faces, coerce=int, error_messages={"required": "tap what it shows."}
    )


class TwoDiceForm(forms.Form):
    first = _die("First die")
    second = _die("Second die")


class GoldOverrideForm(forms.Form):
    amount = GoldField(
        label="Gold to add", least=-MOST_GOLD, help_text="Like 50k, or -50k to take it."
    )
    reason = ReasonField()


class AssetOverrideForm(EditForm):
    asset = forms.ChoiceField(label="Figure", initial="fan_factor")
    count = forms.IntegerField(label="Set it to", min_value=0, max_value=99)
    reason = ReasonField()

    def __init__(self, team: Team, **kwargs: Any) -> None:
        figures = [
            (key, f"{kind.plural} (now {getattr(team, key)})")
            for key, kind in assets_of(team.race).items()
        ]
        warning = "One of these figures has changed since you opened the page."
        super().__init__(replaces=Replaces(figures, warning), **kwargs)
        cast(forms.ChoiceField, self.fields["asset"]).choices = figures


class PointsOverrideForm(EditForm):
    spp = forms.IntegerField(label="Set his Star Player Points to", min_value=0, max_value=9_999)
    reason = ReasonField()


class PlayerOverrideForm(ValueForm):
    ruling = forms.ChoiceField(
        label="Skill or injury",
        help_text="A skill that you give uses up an improvement only if one is due.",
    )
    reason = ReasonField()


def ruling_choices(rulings: dict[str, Ruling]) -> list[Any]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for key, ruling in rulings.items():
        groups.setdefault(ruling.heading, []).append((key, ruling.label))
    return [("", "Choose…"), *groups.items()]


class TurningAwayForm(forms.Form):
    reason = NameField(label="Reason", max_length=150, required=False)
