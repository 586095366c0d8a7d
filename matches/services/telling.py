"""Telling a match's coaches what somebody else has done to it."""

from matches.models import Fixture
from pbbl.leagues.models import Act
from pbbl.press.notifications import Kind, notify_members


def tell_the_coaches(act: Act, fixture: Fixture, text: str, *, subject: str = "") -> None:
    """Notifies both, but not the one who is acting. Each is told of a `subject` only once."""
    notify_members(
        act.league,
        fixture.coach_ids - {act.by_id},
        kind=Kind.RESULT,
        subject=subject or f"act-{act.pk}",
        text=text,
        link=act.league.url("match", fixture.pk),
    )
