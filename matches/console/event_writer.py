"""Appending to a match's log, or to the draft of its correction, under the match's lock."""

from uuid import UUID, uuid4

from matches import models
from matches.console.folding import folded
from matches.models import Match
from matches.services.permissions import fresh_match, require_live, take_part
from matches.services.telling import tell_the_coaches
from pbbl.core.digests import digest
from pbbl.core.refusals import Refused
from pbbl.leagues import dice
from pbbl.leagues.acts import require_commissioner
from pbbl.leagues.models import Act
from pbbl.rules.dice import Roll
from pbbl.rules.match import ordering
from pbbl.rules.match.events import (
    Abandoned,
    Answer,
    Author,
    Body,
    Ending,
    Event,
    OnPaper,
    Play,
    PlayedOn,
    Strike,
    in_order_of_play,
)
from pbbl.rules.match.inducements import Basket
from pbbl.rules.match.objections import objection_to, objection_to_day
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.referee import referee
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import Side
from pbbl.rules.values import Value, to_json

MOST_EVENTS = 1_000
MOST_WITH_AMENDMENTS = 1_500  # Replacing a play, or taking back an answer or the whistle.
MOST_WITH_CORRECTIONS = 5_000

_FIXED = Answer | Ending | OnPaper | PlayedOn  # Their place in the order makes no difference.


class AnswerInput(Value):
    """A coach's answer. With nothing in it, the dice are rolled here."""

    total: int | None = None
    choice: str | None = None
    amount: int | None = None
    basket: Basket | None = None


def _author_for(sides: list[Side]) -> Author:
    """Returns the author of an event, given the sides that its writer coaches."""
    if len(sides) > 1:
        return "both"
    return sides[0] if sides else "commissioner"


class EventWriter:
    """Checks each new event against the rules, and holds it until `save` is called."""

    def __init__(self, act: Act, match: Match) -> None:
        self.act = act
        self.match = match
        self.snapshot = match.snapshot
        self.log = match.drafted_log()
        self._state: MatchState | None = None
        sides = match.fixture.sides_of(act.by) if match.draft is None else []
        self.author = _author_for(sides)
        self.now = round(act.at.timestamp() * 1_000)

    @property
    def state(self) -> MatchState:
        self._state = self._state or folded(self.snapshot, self.log)
        return self._state

    def standing(self, event: str) -> Event:
        if found := next((e for e in in_order_of_play(self.log)[0] if e.id == event), None):
            return found
        raise Refused("That has been undone or corrected already.")

    def play(
        self,
        play: Play,
        uuid: UUID | None = None,
        *,
        before: str = "",
        replaces: str = "",
        at: int | None = None,
    ) -> None:
        """Adds a play that was tapped `at` that moment, or now.

        It goes where the coach has put it, or else among the others in the order of their taps.
        """
        only_waited = (
            at is not None and self.match.is_over and ordering.was_before_the_end(self.log, at)
        )
        if not (before or replaces or only_waited):
            before = ordering.place_of_a_forgotten_play(self.state, play)
        if anchor := replaces or before:
            target = self.standing(anchor)
            if isinstance(play, _FIXED) or (replaces and isinstance(target.body, _FIXED)):
                raise Refused("That cannot be moved or replaced. Undo it, and enter it again.")
            at = target.at
        elif at is not None and not isinstance(play, _FIXED):
            before = ordering.first_play_after(self.log, at)
        state = self.state_before(replaces or before)
        if isinstance(play, Abandoned):
            require_commissioner(self.act)
        if isinstance(play, PlayedOn):
            today = self.act.league.today().isoformat()
            if objection := objection_to_day(play.day, today=today):
                raise Refused(objection)
        if objection := objection_to(state, play):
            raise Refused(objection)
        placing = {"replaces": replaces} if replaces else {"before": before or None}
        self._append(play, uuid, at=at, **placing)

    def moment_of(self, tapped_at: int | None, seen: int | None) -> int | None:
        """Returns when a tap was made, or None if it does not say, or goes into a correction."""
        if tapped_at is None or self.match.draft is not None:
            return None
        return ordering.moment_of_a_tap(self.log, claimed=tapped_at, now=self.now, seen=seen or 0)

    def state_before(self, event: str) -> MatchState:
        """Returns the match just before the event with that id, or with no id as it is now."""
        return referee(self.snapshot, self.log, until=event) if event else self.state

    def move_back(self, event: Event, uuid: UUID, *, at: int) -> None:
        """Puts a play at the earlier moment at which another coach tapped it. It keeps its dice."""
        before = ordering.first_play_after(self.log, at)
        self._append(event.body, uuid, at=at, replaces=event.id, before=before)

    def answer(self, prompt: Prompt, given: AnswerInput) -> None:
        if given.total is not None:
            answer = Answer(prompt.key, prompt.title, Roll(given.total))
        elif given == AnswerInput() and prompt.dice:
            answer = prompt.rolled(dice.roll(prompt.dice))
        else:
            answer = Answer(
                prompt.key,
                prompt.title,
                choice=given.choice,
                amount=given.amount,
                basket=given.basket,
            )
        if objection := prompt.objection(answer) or prompt.objection_on_entry(answer):
            raise Refused(objection)
        self._append(answer)

    def strike(self, event: str) -> None:
        is_a_ruling = isinstance(self.standing(event).body, Abandoned)
        if is_a_ruling and not (self.act.by and self.act.by.is_commissioner):
            raise Refused("That is the commissioner's ruling. Dispute it if it is wrong.")
        self._append(Strike(event))

    def restore(self, event: str) -> None:
        """Logs again the answer with that id, which has been struck."""
        body = next(each.body for each in self.log if each.id == event)
        if isinstance(body, Answer):
            self._append(body)

    def save(self) -> None:
        """Stores what has been added: in the draft of a correction, or else in the log."""
        match = self.match
        if match.draft is not None:
            match.draft = to_json(self.log[match.sequence :])
            match.save(update_fields=["draft"])
        elif len(self.log) > match.sequence:
            store(self.act, match, self.log, self.state)
            if match.dispute and self.act.by and self.act.by.is_commissioner:
                text = f"The commissioner has changed the disputed report of {match}. Check it."
                subject = f"result-{match.pk}-changed-{digest(match.dispute)}"
                tell_the_coaches(self.act, match.fixture, text, subject=subject)

    def _append(
        self, body: Body, uuid: UUID | None = None, *, at: int | None = None, **placing: str | None
    ) -> None:
        moment = self.now if at is None else at
        event = Event(str(uuid or uuid4()), body, author=self.author, at=moment).but(**placing)
        if len(self.log) >= MOST_EVENTS and not self._leads_to_the_end(event):
            self._require_spare_room(event)
        self.log.append(event)
        self._state = None

    def _leads_to_the_end(self, event: Event) -> bool:
        """Whether the match may need this event before it can be confirmed.

        Such events need no limit, as each uses up something that none of them gives back: a
        question, the whistle, a play or a conflict.
        """
        body = event.body
        if isinstance(body, Strike):
            is_a_conflict = any(each.event == body.event for each in self.state.problems)
            return is_a_conflict or not isinstance(self.standing(body.event).body, Answer | Ending)
        return isinstance(body, Answer | Ending)

    def _require_spare_room(self, event: Event) -> None:
        if self.match.draft is not None:
            if len(self.log) >= MOST_WITH_CORRECTIONS:
                raise Refused(
                    f"With its corrections, a match holds {MOST_WITH_CORRECTIONS:,} events at "
                    "most. You can still undo a play, or void the match."
                )
            return
        is_an_amendment = event.replaces or isinstance(event.body, Strike | OnPaper | PlayedOn)
        if not is_an_amendment or len(self.log) >= MOST_WITH_AMENDMENTS:
            raise Refused(
                f"A match holds {MOST_EVENTS:,} events at most. You can still blow the whistle, "
                "answer what is open and confirm. A commissioner can then add the rest."
            )


def writer_for(act: Act, match: Match) -> EventWriter:
    """Checks who is acting, and returns a writer for the match as it is now."""
    take_part(act, match.fixture)
    match = fresh_match(match)
    is_correcting = match.draft is not None and act.by is not None and act.by.is_commissioner
    return EventWriter(act, match if is_correcting else require_live(match))


def store(act: Act, match: Match, log: list[Event], state: MatchState) -> None:
    models.Event.objects.bulk_create(
        models.Event(match=match, sequence=number, uuid=event.id, act=act, content=to_json(event))
        for number, event in enumerate(log[match.sequence :], start=match.sequence + 1)
    )
    listed = {
        "home_score": state.home.score,
        "away_score": state.away.score,
        "is_over": state.phase == "after",
        "is_paused": state.is_paused,
    }
    act.changes_shared_pages |= any(getattr(match, name) != value for name, value in listed.items())
    # A new event makes a signature lapse, and to-do lists say who has signed.
    act.changes_shared_pages |= bool(match.signed_sides)
    columns = listed | {"sequence": len(log), "call_off_asked_by": ""}
    for name, value in columns.items():
        setattr(match, name, value)
    match.save(update_fields=columns)
