"""How a rule plugs into a match.

The referee knows the core game, and nothing of any one rule. At each *moment* it lets every rule
in force act, and for each *question* it asks them all. A rule overrides only what it needs.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING, Literal, Self

from pbbl.rules.sides import Side
from pbbl.rules.values import Value
from pbbl.rules.words import signed

if TYPE_CHECKING:
    from pbbl.rules.dice import Dice
    from pbbl.rules.match.kick_off_results import KickOff
    from pbbl.rules.match.skies import WeatherRoll
    from pbbl.rules.match.state import Death, MatchState, Score
    from pbbl.rules.stadiums.ground import PieceStatus, Track
    from pbbl.rules.stadiums.pitch import Wear
    from pbbl.rules.stadiums.venue import PushedOff, Venue
    from pbbl.rules.stadiums.weather import Weather

Moment = Literal["before", "weather", "half", "drive", "play", "crowd", "touchdown", "after"]
MOMENTS: dict[Moment, str] = {
    "before": "Before the match",
    "weather": "When the weather is rolled",
    "half": "At the start of each half",
    "drive": "At each kick-off",
    "play": "During play",
    "crowd": "Off the pitch",
    "touchdown": "After a touchdown",
    "after": "After the match",
}

# The steps that every match has before kick-off. Logs hold these keys, so they never change.
CoreStep = Literal[
    "journeymen", "weather", "petty_cash", "inducements", "cards", "fans", "stands", "toss"
]


class Reminder(Value):
    """One line of a ground's card, of the match sheet and of the rule book."""

    moment: Moment
    source: str
    text: str
    rule: str = ""  # The key of its paragraph in the rule book. `reminders` fills it in.


class Step(Value):
    """A screen of the console before kick-off. Logs hold its key, so that never changes."""

    key: str
    title: str
    before: CoreStep  # The one that it comes just before.


class RollFor(Value):
    """A roll that rules may modify: what it is for, and who makes it."""

    purpose: Literal[
        "knock_out",
        "argue",
        "kick_off",
        "invasion_injury",
        "weather",
        "kick",
        "collapse",
        "winnings",
    ]
    side: Side
    result: str = ""  # Of the kick-off table, for one of its rolls.


class DriveStart(Value):
    """What has led to a drive."""

    cause: str
    scorer: Side | None = None
    opens_a_half: bool = False  # Overtime is not one.
    is_played: bool = True  # A score in overtime ends the match instead.


class TossOption(Value):
    """What the winner of the toss may take in place of the ball. The loser gets the other."""

    in_words: str
    choices: dict[str, str]


class Rule:
    """Something that changes a match: an upgrade, an inducement, or whatever else holds a rule."""

    key = ""
    name = ""
    owner: Side | None = None  # The team that holds it in this match, if any does.
    priority = 0  # The higher is asked earlier.
    step = Step("house_rules", "House rules", before="weather")  # Where `before_match` is called.
    reminder: Mapping[Moment, str] = {}
    can_be_switched_off = False
    on_request = ""  # The label of a console button, for a roll that the coaches may call for.
    lines_in_the_story: Sequence[str] = ()  # The kinds of its lines that a match report shows.

    def __str__(self) -> str:
        return self.name

    def but(self, **changes: object) -> Self:
        """Returns a copy with those attributes changed."""
        changed = copy(self)
        vars(changed).update(changes)
        return changed

    def owned_by(self, side: Side) -> Self:
        """Returns a copy that knows which team holds it."""
        return self.but(owner=side)

    # Moments. `cause` is the id of the event that led to the moment, for the key of a prompt.

    def before_match(self, match: MatchState) -> None:
        """Called in the rule's step before kick-off."""

    def at_weather(self, match: MatchState, roll: WeatherRoll) -> None:
        """Called when the weather has been rolled. It may change `roll.weather`."""

    def ahead_of_drive(self, match: MatchState, start: DriveStart) -> None:
        """Called between two drives, once the last one's effects have ended, before any roll."""

    def at_half(self, match: MatchState, cause: str) -> None:
        """Called at the start of each half, but not of overtime."""

    def at_drive(self, match: MatchState, cause: str) -> None:
        """Called before each kick-off."""

    def stops_kick_off_result(self, match: MatchState, cause: str, result: KickOff) -> bool:
        """Called when the kick-off table has been rolled. True cancels the result."""
        return False

    def at_turn(self, match: MatchState, cause: str) -> None:
        """Called at the start of each turn, if the coaches track turns."""

    def when_requested(self, match: MatchState, cause: str) -> None:
        """Called when a coach taps the button that `on_request` labels."""

    def after_score(self, match: MatchState, score: Score) -> None:
        """Called after each touchdown or field goal."""

    def after_match(self, match: MatchState) -> None:
        """Called after the winnings, and before spiralling expenses."""

    def raise_the_dead(self, match: MatchState, bodies: list[Death]) -> None:
        """Called with the dead whom the core rules have not raised."""

    # Questions. They change nothing.

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        """Yields what the rule does at this venue, in words."""
        for moment, text in self.reminder.items():
            yield Reminder(moment, self.name, text)

    def announcement(self, moment: Moment) -> str:
        """Returns what the console says at that moment, for a rule that stays on the table."""
        return ""

    def modifier(self, venue: Venue, roll: RollFor) -> int:
        """Returns what the rule adds to that roll."""
        return 0

    def modifier_in_words(self, amount: int) -> str:
        """Returns how a hint explains the rule's modifier."""
        return f"{signed(amount)} for {self.name}"

    def kick_off_note(self) -> str:
        """Returns a sentence to show beside the roll on the kick-off table."""
        return ""

    def bounce_note(self) -> str:
        """Returns a sentence for the kick board to show when a ball may bounce."""
        return ""

    def toss_option(self) -> TossOption | None:
        """Returns what else the winner of the toss may choose."""
        return None

    def card_deck(self) -> str:
        """Returns a deck to which its owner may keep, for +1 to his card roll."""
        return ""

    def pushed_off(self, fate: PushedOff, side: Side, stand: PieceStatus | None) -> PushedOff:
        """Returns the fate of that side's player who is pushed off, at an edge with that stand."""
        return fate

    def shelter(self, venue: Venue, weather: Weather) -> Weather:
        """Returns the weather as it reaches the pitch."""
        return weather

    def weather_options(self, weather: Weather) -> list[Weather]:
        """Returns each weather that `at_weather` could make of this one, for a paper report."""
        return []

    def pitch_wear(self, wear: Wear, opening: Weather | None) -> Wear:
        """Returns what a match does to the pitch, given the weather that it opened in."""
        return wear

    def groundskeeper_dice(self, track: Track, dice: Dice) -> Dice:
        """Returns the dice that the groundskeeper takes from that track."""
        return dice
