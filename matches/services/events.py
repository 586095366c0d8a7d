"""The services that add to a match's log: plays, answers, rolls and undoing."""

from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from matches import models
from matches.console.event_writer import AnswerInput, EventWriter, writer_for
from matches.models import Match
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import TAKE_BACK, act_with_the_same_token, once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.match.events import (
    Abandoned,
    Event,
    Play,
    Strike,
    in_order_of_play,
    may_be_the_same,
)
from pbbl.rules.match.plays.clock import NewHalf

JUST_NOW = timedelta(minutes=2)


class MayBeTheSame(Refused):
    """Someone else has just logged something like it. The message says what."""

    def __init__(self, message: str, twin: str) -> None:
        super().__init__(message)
        self.twin = twin


@once_per_key("log_plays", is_a_tap=True)
def log_plays(
    act: Act,
    *,
    match: Match,
    plays: Mapping[UUID, Play],
    before: str = "",
    replaces: str = "",
    seen: int | None = None,
    distinct_from: Collection[str] | None = (),
    seconds_late: int | None = None,
    tapped_at: int | None = None,
) -> None:
    """Logs plays, each under an id made by its sender, so that one sent again counts once.

    Given the sequence number that the sender had `seen`, it stops at a likely double, other than
    of those events that it is `distinct_from` (None is all), and puts a play at its tap's time.
    That is `tapped_at`, in milliseconds, or `seconds_late` ago.
    """
    writer = writer_for(act, match)
    known = {event.id for event in writer.log}
    is_live = writer.match.draft is None
    if seconds_late and not tapped_at:
        tapped_at = writer.now - seconds_late * 1_000
    at = writer.moment_of(tapped_at, seen)
    for uuid, play in plays.items():
        if str(uuid) in known:
            continue
        if seen is not None and is_live and not replaces and distinct_from is not None:
            _refuse_a_double(writer, play, seen, distinct_from)
        if at is not None and not (before or replaces) and (twin := _same_half(writer, play)):
            if twin.at > at:
                writer.move_back(twin, uuid, at=at)
            continue
        writer.play(play, uuid, before=before, replaces=replaces, at=at)
        if isinstance(play, Abandoned) and is_live:
            link = act.league.url("match", match.fixture_id)
            act.describe(f"{match}. {play.in_words(writer.state)}", link)
    writer.save()


def _same_half(writer: EventWriter, play: Play) -> Event | None:
    """Returns the event by which the other coach has begun this half already, if he has."""
    if not isinstance(play, NewHalf):
        return None
    return next((each for each in in_order_of_play(writer.log)[0] if each.body == play), None)


def _by_others(writer: EventWriter, events: Iterable[str]) -> QuerySet[models.Event]:
    rows = writer.match.events.filter(uuid__in=events).exclude(act__by=writer.act.by)
    return rows.select_related("act__by").order_by("sequence")


def _refuse_a_double(
    writer: EventWriter, play: Play, seen: int, distinct_from: Collection[str]
) -> None:
    standing = (each for each in in_order_of_play(writer.log)[0] if each.id not in distinct_from)
    own_and_seen = {each.id for each in writer.log[:seen] if each.author == writer.author}
    others = (each for each in standing if each.id not in own_and_seen)
    alike = {each.id: each.body for each in others if may_be_the_same(each.body, play)}
    if not alike:
        return
    is_new = Q(sequence__gt=seen) | Q(act__at__gte=timezone.now() - JUST_NOW)
    if rows := list(_by_others(writer, alike).filter(is_new)):
        twin = max(reversed(rows), key=lambda row: alike[str(row.uuid)] == play)
        theirs, mine = (each.in_words(writer.state) for each in (alike[str(twin.uuid)], play))
        message = f"{twin.act.by} has just logged: {theirs} You logged: {mine}"
        raise MayBeTheSame(message, str(twin.uuid))


@once_per_key("answer_prompt", is_a_tap=True)
def answer_prompt(
    act: Act, *, match: Match, prompt: str, said: AnswerInput, replaces: str = ""
) -> None:
    writer = writer_for(act, match)
    queue = writer.state.prompts
    prompts = filter(None, [queue.answered.get(replaces)]) if replaces else queue.open
    asked = next((each for each in prompts if each.key == prompt), None)
    if asked is None:
        answers = (event for event, each in queue.answered.items() if each.key == prompt)
        first = next(
            (e.text for event in answers for e in writer.state.timeline if e.event == event), ""
        )
        raise Refused(f"That has been answered already, and the first answer stands. {first}")
    if replaces:
        writer.strike(replaces)
    writer.answer(asked, said)
    writer.save()


@once_per_key("roll_the_rest", is_a_tap=True)
def roll_the_rest(act: Act, *, match: Match) -> None:
    """Makes every roll that is due, and those that they lead to. Coaches still decide the rest."""
    writer = writer_for(act, match)
    while rolls := writer.state.rolls_to_make:
        # A stand's later rolls wait for its first, which may bring it down.
        firsts = {each.topic: each for each in reversed(rolls)}
        for prompt in (each for each in rolls if firsts[each.topic] is each):
            writer.answer(prompt, AnswerInput())
    writer.save()


@once_per_key("undo_event", is_a_tap=True)
def undo_event(act: Act, *, match: Match, event: str) -> None:
    writer = writer_for(act, match)
    writer.strike(event)
    writer.save()


@once_per_key(TAKE_BACK, is_a_tap=True)
def take_back_tap(act: Act, *, match: Match) -> None:
    """Undoes the tap that had this act's key. If that has yet to arrive, it will do nothing."""
    tap = act_with_the_same_token(act)
    if tap is None:
        return
    writer = writer_for(act, match)
    added = {str(each) for each in match.events.filter(act=tap).values_list("uuid", flat=True)}
    own = [event for event in writer.log if event.id in added]
    if own and all(isinstance(event.body, Strike) for event in own):
        raise Refused("That undoing had reached the site. Log the play again.")
    if not own and tap.summary:
        raise Refused(f"That had reached the site, and stands: {tap.summary}")
    bodies = {event.id: event.body for event in writer.log}
    for event in (each for each in in_order_of_play(writer.log)[0] if each.id in added):
        if isinstance(earlier := bodies.get(event.replaces or ""), Play):
            writer.play(earlier, replaces=event.id)
        else:
            writer.strike(event.id)
    for event in own:
        if isinstance(event.body, Strike):  # The tap had corrected that answer.
            writer.restore(event.body.event)
    writer.save()
