"""What has been typed in the team creator, for each race that was looked at."""

from collections.abc import Mapping
from typing import Self

from pbbl.rules.races import Race
from pbbl.rules.settings import Rules
from pbbl.rules.values import Value

_DEFAULT_RACE = "human"
_FOR_EVERY_RACE = ("name", "colour", "trim", "coach")


class TypedDraft(Value):
    """The team creator's typed text. Each mapping holds it by the names of the form's fields."""

    typed: dict[str, str] = {}  # The form in view, with its `race`.
    other_races: dict[str, dict[str, str]] = {}

    @property
    def race_key(self) -> str:
        return self.typed.get("race", _DEFAULT_RACE)

    def with_typed(self, typed: Mapping[str, str]) -> Self:
        """Returns the draft with this text added.

        The rest is kept, so a name outlasts a count that is cleared to be typed again.
        """
        return self.but(typed=self.typed | dict(typed))

    def turned_to(self, race: Race) -> Self:
        """Returns the draft showing that race, with the choices last made for it.

        The choices for the race in view are set aside.
        """
        shared = {name: text for name, text in self.typed.items() if name in _FOR_EVERY_RACE}
        choices = {name: text for name, text in self.typed.items() if name not in shared}
        by_race = self.other_races | {self.race_key: choices}
        typed = by_race.pop(race.key, {}) | shared | {"race": race.key}
        return self.but(typed=typed, other_races=by_race)


def race_among(rules: Rules, *keys: str | None) -> Race:
    """Returns the first of these races that a new team can have, or else one that it can."""
    races = rules.open_races
    return next(races[key] for key in (*keys, _DEFAULT_RACE, *races) if key in races)
