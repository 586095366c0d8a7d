"""Adding to the log of a live match."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from uuid import UUID, uuid4

from matches import models
from matches.models import Match
from matches.services.locks import lock_live
from pbbl.accounts.refusals import Refused
from pbbl.leagues import dice
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.dice import Roll
from pbbl.rules.match.events import Answer, Body, Event, Play, Strike, in_order_of_play
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.referee import objection_to, referee
from pbbl.rules.values import to_json

MOST_EVENTS = 1_000


class _Scribe:
    """A match's log, with the referee's view of it kept up to date."""

    def __init__(self, match: Match) -> None:
        self.snapshot, self.log = match.snapshot, match.log()
        self.state = referee(self.snapshot, self.log)

    def append(self, body: Body, uuid: UUID | None = None) -> None:
        if len(self.log) >= MOST_EVENTS:
            raise Refused(f"A match holds {MOST_EVENTS:,} events at most.")
        self.log.append(Event(str(uuid or uuid4()), body))
        self.state = referee(self.snapshot, self.log)

    def roll_for(self, prompt: Prompt) -> None:
        assert prompt.dice
        self.append(Answer(prompt.key, prompt.title, dice.roll(prompt.dice)))


@contextmanager
def _writing(act: Act, match: Match) -> Iterator[_Scribe]:
    match = lock_live(act, match)
    scribe = _Scribe(match)
    yield scribe
    models.Event.objects.bulk_create(
        models.Event(match=match, sequence=number, uuid=event.id, act=act, content=to_json(event))
        for number, event in enumerate(scribe.log[match.sequence :], start=match.sequence + 1)
    )
    match.sequence = len(scribe.log)
    match.home_score, match.away_score = scribe.state.home.score, scribe.state.away.score
    match.is_over, match.call_off_asked_by = scribe.state.phase == "after", ""
    match.save(
        update_fields=["sequence", "home_score", "away_score", "is_over", "call_off_asked_by"]
    )


@once_per_key
def log_plays(act: Act, *, match: Match, plays: Mapping[UUID, Play]) -> None:
    """Each play comes under an id made by its sender, so one sent again counts once."""
    with _writing(act, match) as scribe:
        known = {event.id for event in scribe.log}
        for uuid, play in plays.items():
            if str(uuid) in known:
                continue
            if objection := objection_to(scribe.state, play):
                raise Refused(objection)
            scribe.append(play, uuid)


@once_per_key
def answer_prompt(
    act: Act, *, match: Match, prompt: str, total: int | None = None, choice: str | None = None
) -> None:
    """With neither a total nor a choice, the dice are rolled here."""
    with _writing(act, match) as scribe:
        due = next((each for each in scribe.state.due if each.key == prompt), None)
        if due is None:
            raise Refused("That has been answered already. The first answer stands.")
        if total is None and choice is None and due.dice:
            scribe.roll_for(due)
            return
        answer = Answer(due.key, due.title, choice=choice)
        if total is not None:
            answer = answer.but(roll=Roll(total), choice=None)
        if objection := due.objection(answer):
            raise Refused(objection)
        scribe.append(answer)


@once_per_key
def roll_the_rest(act: Act, *, match: Match) -> None:
    """Every roll that is due, and those that they lead to. Decisions stay with the coaches."""
    with _writing(act, match) as scribe:
        while prompt := next((each for each in scribe.state.due if each.is_plain_roll), None):
            scribe.roll_for(prompt)


@once_per_key
def undo_event(act: Act, *, match: Match, event: str) -> None:
    with _writing(act, match) as scribe:
        standing, _ = in_order_of_play(scribe.log)
        if all(each.id != event for each in standing):
            raise Refused("That has been undone already.")
        scribe.append(Strike(event))
