"""Adding to the log of a match."""

from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from matches.models import Match
from matches.scribe import Said, Scribe, writing
from pbbl.accounts.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.match.events import Abandoned, Play, in_order_of_play, may_be_the_same
from pbbl.rules.match.kicks import in_words

JUST_NOW = timedelta(minutes=2)


class MayBeTheSame(Refused):
    """Someone else has just logged something like it. The message says what."""


@once_per_key
def log_plays(
    act: Act,
    *,
    match: Match,
    plays: Mapping[UUID, Play],
    before: str = "",
    replaces: str = "",
    seen: int | None = None,
) -> None:
    """Each play comes under an id made by its sender, so one sent again counts once.

    Given the sequence number that the sender had `seen`, it stops at a likely double.
    """
    with writing(act, match) as scribe:
        known = {event.id for event in scribe.log}
        for uuid, play in plays.items():
            if str(uuid) in known:
                continue
            if seen is not None and not replaces and scribe.match.draft is None:
                _refuse_a_double(scribe, play, seen)
            scribe.play(play, uuid, before=before, replaces=replaces)
            if isinstance(play, Abandoned):
                link = act.league.url("match", match.fixture_id)
                act.describe(f"{match}. {in_words(scribe.state, play)}", link)


def _refuse_a_double(scribe: Scribe, play: Play, seen: int) -> None:
    alike = {e.id: e for e in in_order_of_play(scribe.log)[0] if may_be_the_same(e.body, play)}
    rows = scribe.match.events.filter(
        Q(sequence__gt=seen) | Q(act__at__gte=timezone.now() - JUST_NOW), uuid__in=alike
    )
    if twin := rows.exclude(act__by=scribe.act.by).select_related("act__by").order_by("id").last():
        what = in_words(scribe.state, alike[str(twin.uuid)].body)
        raise MayBeTheSame(f"{twin.act.by} has just logged: {what}")


@once_per_key
def answer_prompt(act: Act, *, match: Match, prompt: str, said: Said, replaces: str = "") -> None:
    with writing(act, match) as scribe:
        desk = scribe.state.desk
        prompts = filter(None, [desk.heard.get(replaces)]) if replaces else desk.open
        asked = next((each for each in prompts if each.key == prompt), None)
        if asked is None:
            raise Refused("That has been answered already. The first answer stands.")
        if replaces:
            scribe.strike(replaces)
        scribe.answer(asked, said)


@once_per_key
def roll_the_rest(act: Act, *, match: Match) -> None:
    """Every roll that is due, and those that they lead to. Decisions stay with the coaches."""
    with writing(act, match) as scribe:
        while rolls := scribe.state.rolls_to_make:
            # A stand's later rolls wait for its first, which may bring it down.
            firsts = {each.topic: each for each in reversed(rolls)}
            for prompt in (each for each in rolls if firsts[each.topic] is each):
                scribe.answer(prompt, Said())


@once_per_key
def undo_event(act: Act, *, match: Match, event: str) -> None:
    with writing(act, match) as scribe:
        scribe.strike(event)
