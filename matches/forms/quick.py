"""The quick report. Players go by their shirt numbers, as they do on the match sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from typing import Any

from django import forms

from matches.console.event_writer import AnswerInput
from pbbl.core.fields import DateField, GoldField
from pbbl.rules.dice import D6, Dice
from pbbl.rules.match import paper, takings
from pbbl.rules.match.events import UNKNOWN, Deed, FinalWhistle, PlayedOn
from pbbl.rules.match.objections import impossible, objection_to_day
from pbbl.rules.match.plays.casualty import (
    CAUSES,
    Casualty,
    Cause,
    may_name_an_opponent,
)
from pbbl.rules.match.plays.feat import Feat, feats_in_play, points_for
from pbbl.rules.match.postgame import FAN_FACTOR_STEPS, mvp_choices
from pbbl.rules.match.pregame import LARGEST_GATE
from pbbl.rules.match.prompts import topic_of
from pbbl.rules.match.state import MatchState
from pbbl.rules.season.terms import Terms
from pbbl.rules.sides import SIDES, Side, other, side_named
from pbbl.rules.stadiums.ground import TRACKS
from pbbl.rules.teams.injuries import HARMS
from pbbl.rules.words import listed

CASUALTY_ROWS = 16
MOST_SHIRTS = 40
HIGHEST_SCORE = 99
HERE = "here"
HEALED = "healed"
_NUMBERS = {"inputmode": "decimal", "autocomplete": "off"}


@dataclass
class Section:
    title: str
    note: str = ""
    side: Side | None = None
    fields: list[forms.BoundField] = field(default_factory=list)
    rows: list[list[forms.BoundField]] = field(default_factory=list)

    @property
    def row_names(self) -> list[str]:
        """The names in its first row, which say whose the rows are and what they ask."""
        return [each.name for each in self.rows[0]]


class ShirtsField(forms.CharField):
    """A list of shirt numbers, cleaned to players' ids. 0 is a player whom nobody remembers."""

    def __init__(
        self, state: MatchState, side: Side, label: str, *, most: int = MOST_SHIRTS
    ) -> None:
        super().__init__(
            label=label, required=False, max_length=200, widget=forms.TextInput(_NUMBERS)
        )
        self.team = state.side(side)
        self.most = most

    def clean(self, value: Any) -> list[str]:
        text = super().clean(value)
        if re.search(r"[^0-9\s,.;/#+]", text):
            raise forms.ValidationError("Write shirt numbers only, like 7, 7, 12.")
        worn = {0: UNKNOWN} | {player.number: key for key, player in self.team.players.items()}
        numbers = [int(each) for each in re.findall(r"\d+", text)]
        if stray := next((number for number in numbers if number not in worn), None):
            raise forms.ValidationError(f"Nobody wears {stray} for {self.team.name} in this match.")
        if len(numbers) > self.most:
            raise forms.ValidationError(f"{self.most} at most here.")
        return [worn[number] for number in numbers]


class GateField(forms.CharField):
    """The size of a crowd. 23, 23k, 23,000 and 23.000 all mean the same."""

    def clean(self, value: Any) -> int | None:
        text = "".join(super().clean(value).lower().split())
        if not text:
            return None
        written = re.fullmatch(r"([0-9]{1,3})(?:k|[,.]?000)?", text)
        if not written or not int(written[1]):
            raise forms.ValidationError(
                f"Write it in whole thousands below {LARGEST_GATE:,}, like 23,000."
            )
        return int(written[1]) * 1_000


class RollField(forms.ChoiceField):
    """A choice between a total rolled at the table and letting the site roll."""

    def __init__(self, label: str, dice: Dice, **options: Any) -> None:
        totals = [(total, str(total)) for total in dice.totals]
        super().__init__(label=label, choices=[(HERE, "Roll it here"), *totals], **options)


def _select(label: str, choices: dict[Any, str], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices.items()), **options)


class QuickReportForm(forms.Form):
    """A whole match on one form.

    `state` is the match as it would be if it were reported from paper with nothing added.
    """

    seen = forms.IntegerField()

    def __init__(self, data: Any, state: MatchState, *, today: date) -> None:
        super().__init__(data)
        self.today = today
        self.state = state
        self.feats = feats_in_play(state.snapshot.rules)
        self.sections: list[Section] = []
        self._topics: dict[str, str] = {}
        self._before_kick_off()
        for side in SIDES:
            self._deeds(side)
        for side in SIDES:
            self._casualties(side)
        self._afterwards()
        self._rolls_of_the_rules()

    def _add(self, name: str, made: forms.Field) -> None:
        self.fields[name] = made
        self.sections[-1].fields.append(self[name])

    def _state(self, topic: str, made: forms.Field) -> None:
        name = topic.rstrip(":").replace(":", "-")
        self._topics[name] = topic
        self._add(name, made)

    def _before_kick_off(self) -> None:
        self.sections.append(Section("Before kick-off"))
        day = DateField(
            label="Played on", required=False, initial=self.state.played_on or self.today
        )
        day.widget.attrs["max"] = self.today.isoformat()
        self._add("played_on", day)
        for prompt in self.state.due:
            if prompt.rule == "stated_weather":
                self._state(prompt.topic, _select(prompt.title, prompt.choices))
            elif prompt.rule == "gate":
                hint = "Both teams' fans. Leave it empty if nobody noted it."
                gate = GateField(label=prompt.title, required=False, max_length=20, help_text=hint)
                gate.widget.attrs |= _NUMBERS | {"placeholder": "Like 23,000"}
                self._state(prompt.topic, gate)
            elif prompt.rule == "spent" and prompt.amount:
                spent = GoldField(label=prompt.title, most=prompt.amount.most, required=False)
                spent.widget.attrs["placeholder"] = "Like 50k"
                self._state(prompt.topic, spent)

    def _deeds(self, side: Side) -> None:
        note = "Shirt numbers, once for each: 7, 7, 12."
        self.sections.append(Section(self.state.side(side).name, note, side))
        self._add(
            f"{side}-score", forms.IntegerField(label="Score", min_value=0, max_value=HIGHEST_SCORE)
        )
        for kind, name in self.feats.items():
            self._add(f"{side}-{kind}", ShirtsField(self.state, side, f"{name}s by"))
        unknown = forms.BooleanField(label="Any other touchdowns: scorer unknown", required=False)
        self._add(f"{side}-unknown", unknown)

    def _casualties(self, side: Side) -> None:
        """All leagues share these rows' blank markup, so no choice may be one league's own."""
        team = self.state.side(side)
        note = "How each ended, after any apothecary. Write 0 for a player nobody remembers."
        self.sections.append(Section(f"Casualties to {team.name}", note))
        harms = {key: harm.label for key, harm in HARMS.items()}
        for n in range(CASUALTY_ROWS):
            row: dict[str, forms.Field] = {
                "harm": _select(
                    "Result",
                    {"": "No more" if n else "None"} | harms | {HEALED: "Regenerated"},
                    required=False,
                    widget=forms.Select({"class": "leads"}),
                ),
                "player": ShirtsField(self.state, side, "His number", most=1),
                "cause": _select("Cause", dict(CAUSES), required=False),
                "by": ShirtsField(self.state, other(side), "By opponent number", most=1),
            }
            if any("Decay" in player.skills for player in team.players.values()):
                row["decay"] = _select("With Decay, also", {"": "Nothing"} | harms, required=False)
            named = {f"{side}-hurt{n}-{name}": made for name, made in row.items()}
            self.fields.update(named)
            self.sections[-1].rows.append([self[name] for name in named])

    def _afterwards(self) -> None:
        state = self.state
        names = {side: self.state.side(side).name for side in SIDES}
        self.sections.append(Section("After the whistle"))
        for prompt in (each for each in state.prompts.open if each.rule == "stated_stand"):
            choices = {"": "Choose"} | prompt.choices
            made = _select(prompt.title, choices, required=False, help_text=prompt.hint)
            self._state(prompt.topic, made)
        endings = {"": "Nobody"}
        for side, name in names.items():
            endings |= {
                side: f"{name}, by choice",
                f"{side}-forced": f"{name}, with too few players",
            }
        self._add("conceded", _select("Conceded by", endings, required=False))
        if state.snapshot.is_playoff:
            shoot_out = _select("Shoot-out won by", {"": "There was none"} | names, required=False)
            self._state(topic_of("shoot_out", "home"), shoot_out)
        for side, name in names.items():
            players = mvp_choices(state, side, on_paper=True)
            if state.snapshot.rules.mvp != "choice":
                players = {HERE: "Draw him here"} | players
            steps = {str(step): words for step, words in FAN_FACTOR_STEPS.items()}
            asked: dict[str, forms.Field] = {
                "mvp": _select(f"MVP for {name}", {"": "Choose"} | players),
                "winnings": GoldField(label=f"Winnings for {name}", most=takings.MOST_WINNINGS),
                "fan_factor": _select(
                    f"Fan Factor of {name}", {"": "Choose"} | steps | {HERE: "Roll it here"}
                ),
            }
            asked["winnings"].widget.attrs["placeholder"] = "Like 50k"
            for rule in _not_asked_under(state.snapshot.terms):
                del asked[rule]
            for rule, each in asked.items():
                each.required = False  # A team that gave up has no MVP, and no roll.
                self._state(topic_of(rule, side), each)
        if state.venue.wears:
            note = "A match wears the home pitch, and its groundskeeper repairs one kind of wear."
            self.sections.append(Section("The pitch", f"{note} Leave these, and the site rolls."))
            tracks = {HERE: "Whichever is worst"} | {track: track.capitalize() for track in TRACKS}
            self._state(topic_of("cut", "home"), RollField("The D6 for wear", D6))
            self._state(topic_of("track", "home"), _select("The wear that he repairs", tracks))
            self._state(topic_of("tending", "home"), RollField("The groundskeeper's die", D6))

    def _rolls_of_the_rules(self) -> None:
        if prompts := paper.rolls_of_the_rules(self.state):
            self.sections.append(
                Section(
                    "House rules",
                    "Leave a roll empty, and the site rolls it. Any sum of gold is asked for next.",
                )
            )
        for prompt in prompts:
            words: dict[str, Any] = {"help_text": prompt.hint, "required": False}
            if prompt.amount:
                self._state(
                    prompt.topic, GoldField(label=prompt.title, most=prompt.amount.most, **words)
                )
            elif prompt.dice:
                self._state(prompt.topic, RollField(prompt.title, prompt.dice, **words))

    def clean_played_on(self) -> PlayedOn | None:
        if self.cleaned_data["played_on"] is None:
            return None
        day = self.cleaned_data["played_on"].isoformat()
        if objection := objection_to_day(day, today=self.today.isoformat()):
            raise forms.ValidationError(objection)
        return PlayedOn(day)

    def clean(self) -> None:
        self.deeds: list[Deed] = []
        self._check_for_lost_boxes()
        for side in SIDES:
            self._read_feats(side)
            for n in range(CASUALTY_ROWS):
                self._read_casualty(side, f"{side}-hurt{n}-")
            for name in (f"{rule}-{side}" for rule in ("mvp", "winnings", "fan_factor")):
                is_empty = self.cleaned_data.get(name) in (None, "") and name not in self.errors
                gave_up = self.cleaned_data.get("conceded") == side
                if is_empty and (name.startswith("winnings") or not gave_up):
                    self.add_error(name, "Fill this in.")

    def _check_for_lost_boxes(self) -> None:
        """Refuses what was typed in a box that has gone since the page was opened."""
        lost = [
            f"“{value[:20]}”"
            for name, value in self.data.items()
            if name not in self.fields
            and set(name.split("-")).intersection(SIDES)
            and value not in ("", HERE, UNKNOWN)
        ]
        if lost:
            self.add_error(
                None,
                f"The match has changed since you opened this form, and has no box now for "
                f"{listed(lost)}. Check the rest, and send it again.",
            )

    def _read_feats(self, side: Side) -> None:
        data = self.cleaned_data
        rules = self.state.snapshot.rules
        if any(f"{side}-{name}" not in data for name in ("score", *self.feats)):
            return
        feats = [Feat(kind, side, who) for kind in self.feats for who in data[f"{side}-{kind}"]]
        logged = self.state.side(side).score
        credited = logged + sum(points_for(feat.kind, rules) for feat in feats)
        missing = data[f"{side}-score"] - credited
        if missing < 0:
            so_far = f", with the {logged} logged already" if logged else ""
            self.add_error(f"{side}-score", f"The scorers add up to {credited}{so_far}.")
        elif missing and not data[f"{side}-unknown"]:
            text = f"The scorers add up to {credited}. Name the rest, or tick “scorer unknown”."
            self.add_error(f"{side}-touchdown", text)
        self.deeds += feats + [Feat("touchdown", side, UNKNOWN)] * missing

    def _read_casualty(self, side: Side, prefix: str) -> None:
        if any(name.startswith(prefix) for name in self.errors):
            return
        row = {
            n.removeprefix(prefix): v for n, v in self.cleaned_data.items() if n.startswith(prefix)
        }
        cause: Cause = row["cause"] or "block"
        if not row["harm"]:
            if row["player"] or row["by"] or row.get("decay") or cause != "block":
                text = "Choose the result, or clear the rest and leave the cause as a block."
                self.add_error(f"{prefix}harm", text)
            return
        if row["harm"] == HEALED and row.get("decay"):
            self.add_error(f"{prefix}decay", "Regeneration heals both results. Choose “Nothing”.")
        if row["by"] and not may_name_an_opponent(cause, self.state.snapshot.rules):
            text = f"{CAUSES[cause]} credits no opponent. Clear this, or change the cause."
            self.add_error(f"{prefix}by", text)
        harms = (
            () if row["harm"] == HEALED else tuple(filter(None, [row["harm"], row.get("decay")]))
        )
        [player] = row["player"] or [UNKNOWN]
        [by] = row["by"] or [None]
        casualty = Casualty(side=side, player=player, cause=cause, by=by, harms=harms)
        if fault := impossible(self.state, casualty):
            self.add_error(prefix + ("by" if casualty.lacks_its_blocker else "player"), fault)
        elif slip := paper.slip_in(self.state, casualty, earlier=self.deeds):
            self.add_error(f"{prefix}harm", slip)
        self.deeds.append(casualty)

    def faults(self) -> list[tuple[str, forms.BoundField]]:
        """Returns each field that has an error, under the title of its section."""
        return [
            (section.title, each)
            for section in self.sections
            for each in chain(section.fields, *section.rows)
            if each.errors
        ]

    def whistle(self) -> FinalWhistle:
        side, _, forced = self.cleaned_data["conceded"].partition("-")
        return FinalWhistle(side_named(side) if side else None, bool(forced))

    def add_errors_by_topic(self, reasons: Mapping[str, str]) -> None:
        names = {topic: name for name, topic in self._topics.items()}
        for topic, reason in reasons.items():
            self.add_error(names[topic], reason)

    def not_needed(self, reported: MatchState) -> list[str]:
        """The labels of what was filled in, but which the reported match did not ask for."""
        asked = {prompt.topic for prompt in reported.prompts.answered.values()}
        return [
            str(self[name].label)
            for name, topic in self._topics.items()
            if topic not in asked and self.cleaned_data[name] not in (None, "", HERE)
        ]

    def stated(self) -> dict[str, AnswerInput]:
        found = {}
        for name, topic in self._topics.items():
            value = self.cleaned_data[name]
            rule = topic.partition(":")[0]
            if value is None and rule in ("gate", "spent"):
                found[topic] = AnswerInput(choice=UNKNOWN if rule == "gate" else "none")
            elif isinstance(value, int):
                found[topic] = AnswerInput(amount=value)
            elif value == HERE:
                found[topic] = AnswerInput()
            elif value and isinstance(self.fields[name], RollField):
                found[topic] = AnswerInput(total=int(value))
            elif value:
                found[topic] = AnswerInput(choice=value)
        return found


def _not_asked_under(terms: Terms) -> list[str]:
    is_asked = {
        "mvp": terms.star_player_points,
        "winnings": terms.winnings != "none",
        "fan_factor": terms.fan_factor,
    }
    return [rule for rule in is_asked if not is_asked[rule]]
