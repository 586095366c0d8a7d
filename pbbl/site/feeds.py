"""The Atom feed of a league's posts, and the iCalendar feed of its fixtures."""

from datetime import UTC, date, datetime, timedelta
from urllib.parse import urlsplit

import icalendar
from django.conf import settings
from django.db.models import Count
from django.http import HttpResponse
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed

from matches.models import Competition, Fixture
from matches.queries import fixtures_of, involving
from matches.reports.publishing import subject_of
from pbbl.core.markdown import to_html
from pbbl.documents.sheets.characters import writable
from pbbl.leagues.models import League
from pbbl.teams.models import Team
from stadiums.grounds import name_of

POSTS_IN_A_FEED = 30
LENGTH_OF_A_MATCH = timedelta(hours=3)


def _origin_of_ids(league: League) -> str:
    """What a league's ids start with, whichever of the site's names was asked.

    With `PBBL_URL` it is that address as a browser sends it. Without, it is a made-up host, which
    differs from other sites' by the moment of the league's first act.
    """
    if settings.PUBLIC_URL:
        origin: str = settings.PUBLIC_URL.lower()
        return origin.removesuffix(":443" if origin.startswith("https:") else ":80")
    founded = league.acts.earliest("id").at
    return f"http://{int(founded.timestamp())}.pbbl.invalid"


def atom(
    league: League, origin: str, address: str, competition: Competition | None = None
) -> HttpResponse:
    """With a `competition`, it has only the reports of that one's matches."""
    home = origin + league.get_absolute_url()
    feed_id = _origin_of_ids(league) + league.get_absolute_url()
    feed = Atom1Feed(
        title=writable(league.name),
        link=home,
        description="",
        language="en",
        author_name=writable(league.name),
        feed_url=address,
        feed_guid=feed_id,
    )
    posts = league.posts.all()
    if competition:
        played = Fixture.objects.filter(stage__competition=competition, result__isnull=False)
        latest = played.order_by("-result__at")[:POSTS_IN_A_FEED]
        posts = posts.filter(subject__in=[subject_of(fixture) for fixture in latest])
    for post in posts.order_by("-at", "-id")[:POSTS_IN_A_FEED]:
        feed.add_item(
            title=writable(post.title),
            link=origin + post.link,
            description=writable(to_html(post.text)),
            unique_id=f"{feed_id}#{post.subject}",
            pubdate=post.at,
            updateddate=post.updated_at,
            categories=[post.kind],
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


def calendar(
    league: League, origin: str, team: Team | None = None, competition: Competition | None = None
) -> HttpResponse:
    """Each fixture is one event, whose id never changes. None has its place, which is private."""
    host_of_ids = urlsplit(_origin_of_ids(league)).hostname
    feed = icalendar.Calendar()
    feed.add("prodid", "-//PBBL League//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", writable(f"{team} in {league}" if team else league.name))
    fixtures = (
        fixtures_of(league)
        .exclude(status=Fixture.Status.CANCELLED)
        .select_related("home__home_ground")
    )
    if competition:
        fixtures = fixtures.filter(stage__competition=competition)
    # Whatever moves a fixture is an act that links to it, and acts are only ever added.
    changes = dict(league.acts.exclude(link="").values_list("link").annotate(Count("id")))
    for fixture in fixtures.filter(involving(team)) if team else fixtures:
        start = _start_of(fixture, league)
        if start is None:
            continue
        is_timed = isinstance(start, datetime)
        title = str(fixture)
        if fixture.status == Fixture.Status.PLAYED:
            title = fixture.result.scoreline
        elif fixture.is_deadline and not is_timed:
            title += " (deadline)"
        event = icalendar.Event()
        for key, content in {
            "uid": f"{league.slug}-fixture-{fixture.pk}@{host_of_ids}",
            "dtstamp": timezone.now(),
            "sequence": changes.get(league.url("match", fixture.pk), 0),
            "dtstart": start,
            "dtend": start + (LENGTH_OF_A_MATCH if is_timed else timedelta(days=1)),
            "summary": title,
            "description": f"{league}, {fixture.occasion}",
            "location": "A neutral ground" if fixture.neutral else name_of(fixture.home),
            "url": origin + league.url("match", fixture.pk),
            "transp": "OPAQUE" if is_timed and team else "TRANSPARENT",
        }.items():
            event.add(key, writable(content) if isinstance(content, str) else content)
        feed.add_component(event)
    return HttpResponse(feed.to_ical(), content_type="text/calendar; charset=utf-8")


def _start_of(fixture: Fixture, league: League) -> date | None:
    """Returns its agreed time, or else the day that it was played or is due, if that is known.

    A time is in UTC, which every calendar reads alike whatever the clocks do.
    """
    agreed = fixture.starts_at.astimezone(UTC) if fixture.starts_at else None
    if fixture.status != Fixture.Status.PLAYED:
        return agreed or fixture.due_on
    if not fixture.result.is_dated:
        return None
    played_on = timezone.localdate(fixture.result.at, league.zone)
    was_kept = agreed and timezone.localdate(agreed, league.zone) == played_on
    return agreed if was_kept else played_on
