"""The log of a match. It only grows: a later event strikes, replaces or precedes an earlier.

Here are the kinds of event that the referee itself reads. Each other kind is in `plays`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, Union

from pbbl.rules.dice import Roll
from pbbl.rules.discovery import subclasses_in
from pbbl.rules.match.inducements import Basket
from pbbl.rules.sides import Side
from pbbl.rules.values import Value, from_json
from pbbl.rules.words import day_in_words, listed

if TYPE_CHECKING:
    from pbbl.rules.match.state import MatchState

UNKNOWN = "unknown"  # In place of a player or a figure, where the coaches say that they forgot.

Ruling = Literal["stands", "home", "away", "replay"]
Author = Literal["home", "away", "both", "commissioner"]  # "both" coaches both teams.


class Body(Value):
    """What an event says. Its tag, its fields and their order are stored, and so never change."""

    def in_words(self, match: MatchState) -> str:
        """Returns one sentence, which holds whether or not the event stands."""
        return "Moved on."


class Play(Body):
    """Anything that a coach logs, other than an answer or an undo."""

    def record(self, match: MatchState, event: Event) -> None:
        """Changes the match as this says, and tells of it in the timeline."""


class InPlay(Play):
    """A play that can happen only once the match has kicked off."""

    def fault(self, match: MatchState) -> str:
        """Returns why the play cannot have happened at this point, or "" if it can have."""
        return ""

    def objection_on_entry(self, match: MatchState) -> str:
        """Like `fault`, but only for a play that is being entered. A stored one still stands."""
        return ""

    @property
    def begins_the_drive(self) -> bool:
        """Whether it shows that the kick-off is over."""
        return False

    @property
    def happening(self) -> object:
        """A value that is equal for two plays by which two coaches could mean one thing.

        It is None where logging a thing twice does no harm.
        """
        return None


class Deed(InPlay):
    """What one player did, or had done to him. Each kind has the fields `side` and `player`."""

    if TYPE_CHECKING:

        @property
        def side(self) -> Side: ...

        @property
        def player(self) -> str: ...

    @property
    def players(self) -> list[tuple[Side, str]]:
        """The side and id of each player whom the deed names."""
        return [(self.side, self.player)]

    @property
    def begins_the_drive(self) -> bool:
        return True

    @property
    def may_name_nobody(self) -> bool:
        """Whether a player may be `UNKNOWN`."""
        return False

    @property
    def happening(self) -> object:
        return type(self), self.side, self.player

    def who(self, match: MatchState) -> str:
        """Returns the player's name, to begin a sentence."""
        return match.name_of(self.side, self.player) or "A player"

    def team(self, match: MatchState) -> str:
        """Returns the name of his team."""
        return match.side(self.side).name


class Skipped(Play, tag="skipped"):
    """The coaches move on past these steps before kick-off. They can still be filled in."""

    steps: tuple[str, ...]


class OnPaper(Play, tag="on_paper"):
    """The match is reported afterwards: its events have no order, and totals stand for dice."""

    def in_words(self, match: MatchState) -> str:
        return "Reported from paper."


class PlayedOn(Play, tag="played_on"):
    """The day of the match, in its league's time zone. The last one logged counts."""

    day: str  # As 2027-03-31.

    def in_words(self, match: MatchState) -> str:
        return f"Played on {day_in_words(self.day)}."


class FinalWhistle(Play, tag="final_whistle"):
    """The match ends at full time, or because one side concedes."""

    conceded_by: Side | None = None
    was_forced: bool = False  # He had too few players to set up.

    def in_words(self, match: MatchState) -> str:
        if self.conceded_by is None:
            return "The final whistle."
        team = match.side(self.conceded_by).name
        return f"{team} concede, with too few to set up." if self.was_forced else f"{team} concede."


class Abandoned(Play, tag="abandoned"):
    """The commissioner's ruling on an unfinished match, and which of its effects stand."""

    result: Ruling
    injuries: bool = True
    points: bool = True
    collapses: bool = True

    def in_words(self, match: MatchState) -> str:
        results = {
            "stands": "the score stands",
            "replay": "it is to be replayed",
            "home": f"it is awarded to {match.home.name}",
            "away": f"it is awarded to {match.away.name}",
        }
        text = f"Abandoned: {results[self.result]}."
        effects = {"injuries": self.injuries, "points": self.points, "collapses": self.collapses}
        if struck := [name for name, stands in effects.items() if not stands]:
            text += f" Its {listed(struck)} do not count."
        return text


class Answer(Body, tag="answer"):
    """A roll, choice or figure for a prompt. It keeps the title, in case the prompt goes."""

    prompt: str
    title: str
    roll: Roll | None = None
    choice: str | None = None
    amount: int | None = None
    basket: Basket | None = None

    def in_words(self, match: MatchState) -> str:
        return self.title


class Strike(Body, tag="strike"):
    """An earlier event is undone."""

    event: str


Ending = FinalWhistle | Abandoned


class Event(Value):
    """One entry of a log."""

    id: str
    body: Body
    replaces: str | None = None
    before: str | None = None
    author: Author | None = None
    at: int = 0  # When it was tapped, in milliseconds. Events of the first release have none.


def read_events(stored: Sequence[dict[str, Any]]) -> list[Event]:
    """Returns the events that were stored as this JSON."""
    bodies = from_json(_list_of_bodies(), [each["body"] for each in stored])
    return [Event(**each | {"body": body}) for each, body in zip(stored, bodies, strict=True)]


@cache
def _list_of_bodies() -> Any:
    kinds: list[type[Body]] = [Skipped, OnPaper, PlayedOn, FinalWhistle, Abandoned, Answer, Strike]
    kinds += subclasses_in("pbbl.rules.match.plays", Play)
    tagged = tuple(each for each in kinds if each.__struct_config__.tag)
    return list[Union[tagged]]  # type: ignore[valid-type]  # noqa: UP007


def may_be_the_same(one: Body, other: Body) -> bool:
    """Whether two coaches could mean one happening by these. They may differ on who did it."""
    if not (isinstance(one, InPlay) and isinstance(other, InPlay)):
        return False
    return one.happening is not None and one.happening == other.happening


def in_order_of_play(log: Sequence[Event]) -> tuple[list[Event], list[Event]]:
    """Returns the events that stand and those struck or replaced, each in order of play."""
    placed: list[Event] = []
    gone: set[str] = set()
    for event in log:
        if isinstance(event.body, Strike):
            gone.add(event.body.event)
            continue
        if event.replaces:
            gone.add(event.replaces)
        # Struck events keep their place until the end, so that they can still be an anchor.
        anchor = event.before or event.replaces
        places = (n for n, each in enumerate(placed) if each.id == anchor)
        placed.insert(next(places, len(placed)) if anchor else len(placed), event)
    standing = [event for event in placed if event.id not in gone]
    struck = [event for event in placed if event.id in gone]
    return standing, struck


def originals(log: Sequence[Event]) -> dict[str, str]:
    """Returns, for the id of each replacement, the id of the first event in its chain."""
    first: dict[str, str] = {}
    for event in log:
        if event.replaces:
            first[event.id] = first.get(event.replaces, event.replaces)
    return first
