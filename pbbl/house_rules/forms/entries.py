"""The forms for a star, an inducement, a skill, a trophy and an upgrade."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms

from pbbl.core.fields import GoldField, NameField, NoteField
from pbbl.rules.hirelings import MERCENARIES, Listing, Profile, Star
from pbbl.rules.house import grammar
from pbbl.rules.house.catalogue import Entry
from pbbl.rules.house.catalogue_checks import LEAST_SURCHARGE, MOST_PRICE
from pbbl.rules.house.rule import Trophy
from pbbl.rules.money import K
from pbbl.rules.settings import OwnSkill, Rules
from pbbl.rules.stadiums.inventions import Invention
from pbbl.rules.teams.injuries import STATS
from pbbl.rules.teams.player import HIGHEST_STAT
from pbbl.rules.teams.roster import MOST_PLAYERS
from pbbl.rules.teams.skills import CATEGORIES, skill_called
from pbbl.rules.values import to_json
from pbbl.rules.words import listed
from stadiums.forms.shop import PricedIdeaForm


class SkillsField(forms.CharField):
    """A list of skills, cleaned to their names as the league spells them."""

    def __init__(self, rules: Rules, label: str = "Skills") -> None:
        super().__init__(
            label=label, required=False, max_length=600, help_text="With commas between."
        )
        self.own_skills = rules.own_skills

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        written = [each.strip() for each in re.split(r"[,;\n]", super().clean(value))]
        names = [each for each in written if each.casefold() not in ("", "none", "-", "–", "—")]
        for name in names:
            if not skill_called(name, self.own_skills):
                raise forms.ValidationError(
                    f"This league has no skill “{name[:40]}”. Check its spelling, or add it first."
                )
        return tuple(dict.fromkeys(skill_called(name, self.own_skills) for name in names))


def stat_field(label: str, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=HIGHEST_STAT, **options)


def price_field(label: str, **options: Any) -> GoldField:
    return GoldField(label=label, **{"least": K, "most": MOST_PRICE} | options)


def boxes(label: str, choices: Iterable[tuple[str, str]], help_text: str = "") -> forms.Field:
    return forms.MultipleChoiceField(
        label=label,
        choices=list(choices),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=help_text,
    )


class EntryForm(forms.Form):
    """A form for one entry of the catalogue. `old` is None for a new one."""

    is_banned = forms.BooleanField(
        label="Banned", required=False, help_text="Those who have it keep it."
    )

    def __init__(self, data: Any, *, rules: Rules, old: Any, is_banned: bool) -> None:
        super().__init__(data, initial=(to_json(old) or {}) | {"is_banned": is_banned})
        self.rules = rules
        self.old = old
        self.add_fields()
        if "is_banned" in self.fields:
            self.fields["is_banned"] = self.fields.pop("is_banned")  # It comes last.

    def add_fields(self) -> None:
        """Adds the fields that depend on the league, or on what is being edited."""

    def entry(self) -> Entry:
        raise NotImplementedError

    def add_races(self, name: str, label: str, chosen: Iterable[str], help_text: str = "") -> None:
        races = self.rules.races.values()
        self.fields[name] = boxes(label, ((race.key, race.name) for race in races), help_text)
        self.initial[name] = [race.key for race in races if race.is_among(list(chosen))]

    def races(self, name: str, as_they_were: tuple[str, ...]) -> tuple[str, ...]:
        """Returns the races that are ticked. If those are the same, the entry must not change."""
        return tuple(self.cleaned_data[name]) if name in self.changed_data else as_they_were


class StarForm(EntryForm):
    name = NameField(label="Name")
    cost = price_field("Fee")

    def add_fields(self) -> None:
        self._add_profile("", "")
        if self.old and self.old.partner:
            self.fields["partner_name"] = NameField(label="His partner's name")
            self._add_profile("partner_", "His partner's ")
            self.initial = dict(self.initial) | {
                f"partner_{name}": each for name, each in to_json(self.old.partner).items()
            }
        also = [
            race.name for race in self.rules.own_races if self.old and self.old.key in race.stars
        ]
        note = f"He also plays for {listed(also)}: that is set on the race." if also else ""
        self.add_races("races", "He plays for", self.old.races if self.old else (), note)

    def _add_profile(self, prefix: str, whose: str) -> None:
        for stat in STATS:
            self.fields[prefix + stat] = stat_field(whose + stat.upper())
        self.fields[f"{prefix}skills"] = SkillsField(self.rules, f"{whose}skills".capitalize())

    def _profile(self, prefix: str) -> dict[str, Any]:
        return {name: self.cleaned_data[prefix + name] for name in Profile.__struct_fields__}

    def entry(self) -> Star:
        return Star(
            **self._profile(""),
            key=self.old.key if self.old else "",
            cost=self.cleaned_data["cost"],
            races=self.races("races", self.old.races if self.old else ()),
            partner=Profile(**self._profile("partner_")) if "partner_name" in self.fields else None,
        )


class InducementForm(EntryForm):
    name = NameField(label="Name")

    def add_fields(self) -> None:
        self.listing: Listing = self.old or Listing("", "", cost=None)
        listing = self.listing
        if listing.key == MERCENARIES:
            self.fields["surcharge"] = price_field("Above his position's price", least=0)
            self.fields["extra_skill_cost"] = price_field("For a skill", least=0)
        else:
            self.fields["max"] = forms.IntegerField(
                label="The most that a team can hire",
                min_value=1,
                max_value=MOST_PLAYERS,
                initial=1,
            )
        if listing.is_hired_by_the_number:
            self.fields["cost"] = price_field("Price")
            self.fields["effect"] = NoteField(
                label="What it does",
                required=False,
                help_text=""
                if listing.is_core
                else "Once it is saved, give it rules to be played.",
            )
            self.fields["special_price"] = price_field(
                "Another price, for some races", required=False
            )
            self.initial["special_price"] = next(iter(listing.race_costs.values()), None)
            self.add_races("special_races", "The races that pay that", listing.race_costs)
        self.add_races(
            "only_races", "Only for", listing.only_races or (), "With none, it is for all."
        )
        self.add_races("not_races", "Never for", listing.not_races)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("special_races") and not data.get("special_price") and not self.errors:
            self.add_error("special_price", "Give the price that those races pay.")

    def entry(self) -> Listing:
        data = self.cleaned_data
        listing = self.listing.but(
            **{name: data[name] for name in data if name in Listing.__struct_fields__}
        ).but(
            only_races=self.races("only_races", self.listing.only_races or ()) or None,
            not_races=self.races("not_races", self.listing.not_races),
        )
        if {"special_price", "special_races"}.isdisjoint(self.changed_data):
            return listing
        return listing.but(race_costs=dict.fromkeys(data["special_races"], data["special_price"]))


class SkillForm(EntryForm):
    name = NameField(label="Name")
    category = forms.ChoiceField(label="Category", choices=CATEGORIES.items())
    reminder = NameField(
        label="What it does",
        max_length=grammar.LONGEST_SAYING,
        help_text="It is played on the table.",
    )
    surcharge = price_field(
        "Added to its worth",
        least=LEAST_SURCHARGE,
        required=False,
        help_text="A learned skill is worth 20k, or 30k on doubles. This is on top.",
    )

    def add_fields(self) -> None:
        self.fields["name"].disabled = self.old is not None  # Players know it by its name.

    def entry(self) -> OwnSkill:
        data = self.cleaned_data
        return OwnSkill(data["name"], data["category"], data["reminder"], data["surcharge"] or 0)


class TrophyForm(EntryForm):
    name = NameField(
        label="Name", max_length=grammar.LONGEST_NAME, help_text="A rule awards it by this name."
    )

    def add_fields(self) -> None:
        self.fields["name"].disabled = self.old is not None
        del self.fields["is_banned"]

    def entry(self) -> Trophy:
        return self.old or Trophy(self.cleaned_data["name"])


class UpgradeForm(EntryForm, PricedIdeaForm):
    def add_fields(self) -> None:
        self.fields["is_banned"].label = "Not on sale"

    def entry(self) -> Invention:
        if self.old is None:
            return self.invention()
        return self.invention(self.old.key).but(rules=self.old.rules)
