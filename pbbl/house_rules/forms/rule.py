"""The sentence that a rule is written in. Its blanks follow what has been chosen so far."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.utils.datastructures import MultiValueDict

from pbbl.core.digests import digest
from pbbl.core.fields import GoldField, NameField
from pbbl.rules.house import grammar
from pbbl.rules.house.checks import gifts_of
from pbbl.rules.house.grammar import HolderKind
from pbbl.rules.house.rule import ROLL, Conditions, Effect, EffectKind, HouseRule, When
from pbbl.rules.house.sentences import place_name
from pbbl.rules.money import gold
from pbbl.rules.settings import MOST_GOLD, Rules
from pbbl.rules.weather_names import NAMES
from pbbl.rules.words import capitalised

_DICE = ("D3", "D6", "2D6", "3D6", "D8", "D12", "D20")
_PLACES = (1, 2, 3, 4, 5, 6, 7, 8, -2, -1)
_YES_OR_NO = {"": None, "yes": True, "no": False}
_LESS = "less-"  # Before a kind of effect: its amount is below 0.


@dataclass(frozen=True)
class Blank:
    """A field in the sentence, with the words on either side of it."""

    field: forms.BoundField
    before: str = ""
    after: str = ""


class RuleForm(forms.Form):
    """It is always bound. A choice that no longer fits is put back to the first that does."""

    def __init__(
        self, typed: MultiValueDict[str, Any], *, holder: HolderKind, rules: Rules
    ) -> None:
        self.values: dict[str, Any] = {}
        super().__init__(self.values)
        self.typed = typed
        self.holder = holder
        self.rules = rules
        self.has_new_blanks = False  # Its page did not show them all.
        self.dropped: list[str] = []  # What was chosen, and no longer fits.
        self._add(
            "name", NameField(label="Its name", max_length=grammar.LONGEST_NAME, required=False)
        )
        moments = {when: grammar.WHEN[when] for when in grammar.MOMENTS_OF[holder]}
        when = self._select("when", "When", moments, default="after")
        self.when = cast(When, when.value())
        self.opening = [Blank(when), *self._who()]
        self.place_boxes = self._places() if self.values["who"] == "places" else None
        self.rolling = self._dice()
        self.effect_rows = self._effect_rows()
        self.conditions = self._conditions()
        self.least_figures = [self._least(figure) for figure in grammar.figures_at(self.when)]
        dropped = (name for name in typed if name.startswith("if-") and name not in self.fields)
        self.has_new_blanks |= any(typed[name] for name in dropped)

    @property
    def shape(self) -> str:
        """A digest that changes when the page needs other blanks, or other choices in them."""
        return digest(
            [(name, getattr(each, "choices", None)) for name, each in self.fields.items()]
        )

    def _add(self, name: str, field: forms.Field, default: str = "") -> forms.BoundField:
        self.fields[name] = field
        self.values[name] = self.typed.get(name, default)
        self.has_new_blanks |= field.required and name not in self.typed
        field.widget.attrs["aria-label"] = field.label
        if isinstance(field.widget, forms.TextInput | forms.NumberInput):
            field.widget.attrs["hx-preserve"] = (
                True  # It may be typed in while the rest is redrawn.
            )
        return self[name]

    def _select(
        self, name: str, label: str, choices: Mapping[Any, str], default: object = None
    ) -> forms.BoundField:
        options = {str(key): text for key, text in choices.items()}
        first = str(default) if str(default) in options else next(iter(options))
        field = forms.ChoiceField(
            label=label, choices=list(options.items()), required="" not in options
        )
        bound = self._add(name, field, first)
        if self.values[name] not in options:
            self.values[name] = first
            self.has_new_blanks = True
            if name == "who" or name.removeprefix("then").isdecimal():
                self.dropped.append(label)
        return bound

    def _boxes(self, name: str, label: str, choices: Mapping[Any, str]) -> forms.BoundField:
        options = {str(key): capitalised(text) for key, text in choices.items()}
        self.fields[name] = forms.MultipleChoiceField(
            label=label,
            choices=list(options.items()),
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.values[name] = [each for each in self.typed.getlist(name) if each in options]
        return self[name]

    def _who(self) -> list[Blank]:
        choices = {who: grammar.WHO[who] for who in grammar.who_at(self.when, self.holder)}
        blanks = [Blank(self._select("who", "Who", choices))]
        if self.values["who"] == "most":
            leader = self._select(
                "leader", "A team or a player", {"team": "the team", "player": "the player"}
            )
            figures = {
                key: figure.many
                for key, figure in grammar.FIGURES.items()
                if figure.of_a_player or leader.value() == "team"
            }
            blanks.append(Blank(leader, before="that is,"))
            blanks.append(
                Blank(self._select("most", "The most of what", figures), before="with the most")
            )
        return blanks

    def _places(self) -> forms.BoundField:
        known = {str(sign * n) for n in range(1, grammar.MOST_PLACES + 1) for sign in (1, -1)}
        chosen = [int(each) for each in self.typed.getlist("places") if each in known]
        boxes = self._boxes(
            "places", "Which places", {n: place_name(n) for n in (*_PLACES, *chosen)}
        )
        self.values["places"] = self.values["places"] or ["1"]
        return boxes

    def _dice(self) -> list[Blank]:
        typed = HouseRule(self.when, "owner", (), roll=self.typed.get("roll", ""))
        rolls = {"": "rolls no dice"}
        for notation in (*_DICE, typed.roll) if typed.dice else _DICE:
            rolls[notation] = (
                f"rolls {notation}" if notation[0].isdigit() else f"rolls a {notation}"
            )
        blanks = [Blank(self._select("roll", "The roll", rolls))]
        self.dice = typed.dice
        if self.dice and self.values["who"] in ("both", "everyone", "places", "most"):
            choices = {"": "each for itself", "on": "once for all"}
            blanks.append(Blank(self._select("shared", "Whose roll it is", choices)))
        return blanks

    def _effect_rows(self) -> list[list[Blank]]:
        numbers = [n for n in range(grammar.MOST_EFFECTS) if self.typed.get(f"then{n}")]
        spare = [n for n in range(grammar.MOST_EFFECTS) if n not in numbers]
        after_the_last = [n for n in spare if n > max(numbers, default=-1)]
        self.effect_numbers = sorted(numbers + (after_the_last or spare)[:1])
        return [self._effect_row(f"then{number}") for number in self.effect_numbers]

    def _effect_row(self, name: str) -> list[Blank]:
        is_chosen = bool(self.typed.get(name))
        kinds = {"": "does nothing: remove this" if is_chosen else "Add something that happens…"}
        for each in grammar.effects_at(self.when):
            kinds[each] = grammar.EFFECTS[each].label
            if opposite := grammar.EFFECTS[each].opposite:
                kinds[_LESS + each] = opposite
        chosen = self._select(name, "What happens", kinds)
        if not chosen.value():
            return [Blank(chosen)]
        kind = cast(EffectKind, chosen.value().removeprefix(_LESS))
        blanks = [Blank(chosen, before="and"), *self._subject(name, kind)]
        if grammar.EFFECTS[kind].most:
            blanks += [self._amount(name, kind), *self._times(name)]
        return blanks + self._band(name)

    def _subject(self, name: str, kind: EffectKind) -> list[Blank]:
        name = f"{name}-{kind}"
        if kind == "inducement":
            field = self._select(name, "Which inducement", gifts_of(self.holder, self.rules))
        elif kind == "modify":
            rolls = {roll: grammar.ROLLS[roll] for roll in grammar.rolls_at(self.when)}
            field = self._select(name, "Which roll", rolls)
        elif kind == "trophy":
            field = self._add(
                name, NameField(label="The trophy's name", max_length=grammar.LONGEST_NAME)
            )
        elif kind == "say":
            field = self._add(
                name, NameField(label="The reminder", max_length=grammar.LONGEST_SAYING)
            )
        else:
            return []
        field.field.error_messages["required"] = "type it in the box."
        field.field.widget.attrs["placeholder"] = field.label
        return [Blank(field)]

    def _amount(self, name: str, kind: EffectKind) -> Blank:
        limits = grammar.EFFECTS[kind]
        if limits.is_gold:
            field = GoldField(label="How much gold", least=1, most=limits.most)
            return Blank(self._add(f"{name}-gold", field, "10k"))
        count = forms.IntegerField(label="How many", min_value=1, max_value=limits.most)
        return Blank(
            self._add(f"{name}-count", count, "1"), before="by" if kind == "modify" else "×"
        )

    def _times(self, name: str) -> list[Blank]:
        choices = {"": "once"} | ({ROLL: "for each pip"} if self.dice else {})
        for figure in grammar.figures_at(self.when):
            choices[figure] = f"for each {grammar.FIGURES[figure].one}"
        if grammar.IN_GOLD in choices:
            choices[grammar.IN_GOLD] = "for the gap in team value"
        times = self._select(f"{name}-times", "How often", choices)
        if not times.value():
            return [Blank(times)]
        if times.value() == grammar.IN_GOLD:
            step = self._add(f"{name}-step", GoldField(label="For each full", least=1), "100k")
            return [Blank(times), Blank(step, before="once for each full")]
        per = forms.IntegerField(label="How many count as one", min_value=1, max_value=1_000)
        return [
            Blank(times),
            Blank(self._add(f"{name}-per", per, "1"), before="counting", after="as one"),
        ]

    def _band(self, name: str) -> list[Blank]:
        if self.dice is None:
            return []
        totals = self.dice.totals
        lows = {"": "on any roll"} | {str(total): f"on a roll from {total}" for total in totals}
        low = self._select(f"{name}-low", "The lowest roll", lows)
        if not low.value():
            return [Blank(low)]
        highs = {total: str(total) for total in totals if total >= int(low.value())}
        high = self._select(f"{name}-high", "The highest roll", highs, default=low.value())
        return [Blank(low), Blank(high, before="to")]

    def _conditions(self) -> list[forms.BoundField]:
        races = {key: race.name for key, race in self.rules.races.items()}
        upgrades = {key: upgrade.name for key, upgrade in self.rules.catalogue.items()}
        lists: dict[str, tuple[str, Mapping[Any, str]]] = {
            "result": ("The team", grammar.RESULTS),
            "half": ("It is", grammar.HALF_NAMES),
            "kinds": ("The match is", grammar.MATCH_KINDS),
            "weather": ("The weather is", NAMES),
            "races": ("Its race is", races),
            "not_races": ("Its race is not", races),
            "opponent_owns": ("Its opponent owns", upgrades),
            "opponent_lacks": ("Its opponent does not own", upgrades),
        }
        firsts = {
            "first_meeting": "The two teams' first meeting of the season",
            "first_match": "The team's first match",
        }
        answers = {"": "Either way", "yes": "It is", "no": "It is not"}
        known = grammar.conditions_at(self.when)
        return [
            *(self._boxes(f"if-{name}", *lists[name]) for name in lists if name in known),
            *(
                self._select(f"if-{name}", firsts[name], answers)
                for name in firsts
                if name in known
            ),
        ]

    def _least(self, figure: str) -> forms.BoundField:
        words: dict[str, Any] = {
            "label": capitalised(grammar.FIGURES[figure].many),
            "required": False,
        }
        if figure == grammar.IN_GOLD:
            return self._add(f"if-least-{figure}", GoldField(**words))
        return self._add(
            f"if-least-{figure}", forms.IntegerField(min_value=0, max_value=MOST_GOLD, **words)
        )

    @property
    def has_conditions(self) -> bool:
        return any(field.value() for field in (*self.conditions, *self.least_figures))

    def rule(self) -> HouseRule:
        """Returns the rule of a valid form. It may have no effect yet."""
        data = self.cleaned_data
        chosen = (f"then{number}" for number in self.effect_numbers if data[f"then{number}"])
        return HouseRule(
            name=data["name"],
            when=self.when,
            who=data["who"],
            places=tuple(map(int, data.get("places", ()))),
            most=data.get("most", ""),
            player=data.get("leader") == "player",
            conditions=self._cleaned_conditions(),
            roll=data["roll"],
            shared=bool(data.get("shared")),
            then=tuple(map(self._cleaned_effect, chosen)),
        )

    def _cleaned_effect(self, name: str) -> Effect:
        def value(part: str) -> Any:
            return self.cleaned_data.get(f"{name}-{part}")

        choice = self.cleaned_data[name]
        kind = choice.removeprefix(_LESS)
        size = value("gold") or value("count") or 1
        return Effect(
            kind=kind,
            amount=size if choice == kind else -size,
            subject="" if grammar.EFFECTS[kind].is_gold else value(kind) or "",
            on=(int(value("low")), int(value("high"))) if value("low") else None,
            times=value("times") or "",
            per=value("per") or value("step") or 1,
        )

    def _cleaned_conditions(self) -> Conditions:
        data = self.cleaned_data
        found: dict[str, Any] = {}
        for field in self.conditions:
            value = data[field.name]
            found[field.name.removeprefix("if-")] = (
                tuple(value) if isinstance(value, list) else _YES_OR_NO[value]
            )
        found["half"] = tuple(map(int, found.get("half", ())))
        leasts = (
            (each.name.removeprefix("if-least-"), data[each.name]) for each in self.least_figures
        )
        return Conditions(
            **found, at_least=tuple((figure, least) for figure, least in leasts if least)
        )


def as_typed(rule: HouseRule) -> MultiValueDict[str, Any]:
    """Returns what would be typed into the form to write that rule."""
    typed: dict[str, object] = {
        "name": rule.name,
        "when": rule.when,
        "who": rule.who,
        "places": rule.places,
        "most": rule.most,
        "leader": "player" if rule.player else "team",
        "roll": rule.roll,
        "shared": "on" if rule.shared else "",
    }
    for number, effect in enumerate(rule.then):
        typed |= {f"then{number}{part}": value for part, value in _effect_as_typed(effect).items()}
    for name in rule.conditions.named:
        value = getattr(rule.conditions, name)
        typed[f"if-{name}"] = (
            {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
        )
    typed.pop("if-at_least", None)
    for figure, least in rule.conditions.at_least:
        typed[f"if-least-{figure}"] = gold(least) if figure == grammar.IN_GOLD else least
    lists = {name: value if isinstance(value, tuple) else (value,) for name, value in typed.items()}
    return MultiValueDict({name: [str(each) for each in values] for name, values in lists.items()})


def _effect_as_typed(effect: Effect) -> dict[str, object]:
    size = abs(effect.amount)
    typed: dict[str, object] = {
        "": _LESS + effect.kind if effect.amount < 0 else effect.kind,
        f"-{effect.kind}": effect.subject,
        "-times": effect.times,
    }
    typed |= {"-gold": gold(size)} if grammar.EFFECTS[effect.kind].is_gold else {"-count": size}
    typed |= (
        {"-step": gold(effect.per)} if effect.times == grammar.IN_GOLD else {"-per": effect.per}
    )
    return typed | {"-low": effect.on[0], "-high": effect.on[1]} if effect.on else typed
