"""Telling a match's coaches what somebody else has done to it."""

from matches.models import Fixture
from pbbl.leagues.models import Act
from pbbl.press.notifications import Kind, notify


def tell_the_coaches(act: Act, fixture: Fixture, text: str, *, subject: str = "") -> None:
    """Notifies both, but not the one who is acting. Each is told of a `subject` only once."""
    link = act.league.url("match", fixture.pk)
    for coach in {fixture.home.coach_id, fixture.away.coach_id} - {act.by_id}:
        notify(
            act.league,
            member_id=coach,
            kind=Kind.RESULT,
            subject=subject or f"act-{act.pk}",
            text=text,
            link=link,
        )
