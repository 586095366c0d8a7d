"""Querysets of fixtures, live matches and careers, for the pages that list them."""

from functools import cache

from django.db.models import Case, Exists, F, FilteredRelation, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils.text import capfirst

from matches.models import DEED_COLUMNS, Appearance, Fixture, Match, MatchTime, TeamResult
from pbbl.leagues.models import League, Member, Season
from pbbl.rules.match.settlement import DEEDS
from pbbl.rules.sides import SIDES
from pbbl.teams.models import Player, Team

IN_ORDER = F("round").asc(nulls_first=True), "id"  # Within a season.
UNFINISHED = Q(status__in=[Fixture.Status.OPEN, Fixture.Status.LIVE])


# All that a list shows. Each column costs time to ask for and to read, and there are a hundred.
_LISTED = (
    *("title", "round", "status", "neutral", "season__number", "season__status"),
    *("stage__kind", "stage__competition__name", "stage__competition__shares_its_season"),
    *(f"{side}__{name}" for side in SIDES for name in (*Team.BADGE, "coach")),
    *("result__fixture", "result__revision", "result__is_imported", "result__is_dated"),
    *("result__home_score", "result__away_score", "result__headline", "result__at"),
)


def fixtures_of(league: League) -> QuerySet[Fixture]:
    """Returns the league's fixtures outside drafts, each with its result or live score."""
    return _released_in(league).defer(
        "season__final_rules", "stage__final_table", "home__story", "away__story", "result__report"
    )


def listed_fixtures_of(league: League) -> QuerySet[Fixture]:
    """Returns the league's fixtures outside drafts, with only the columns that a list shows."""
    return _released_in(league).only(*_LISTED)


def for_lists(*more_columns: str) -> QuerySet[Fixture]:
    """Every fixture, drafts too, with what a list shows of its teams, its date and its score."""
    return _every_fixture().only(*_LISTED, *more_columns)


def _released_in(league: League) -> QuerySet[Fixture]:
    return _every_fixture().filter(~Q(status=Fixture.Status.DRAFT), season__league=league)


@cache  # Building it takes longer than running it.
def _every_fixture() -> QuerySet[Fixture]:
    live = FilteredRelation("matches", condition=Q(matches__status=Match.Status.LIVE))
    dated = FilteredRelation(
        "stage__competition__rounds", condition=Q(stage__competition__rounds__number=F("round"))
    )
    agreed = FilteredRelation("times", condition=Q(times__status=MatchTime.Status.AGREED))
    return (
        Fixture.objects.select_related("season", "stage__competition", "home", "away", "result")
        .alias(live=live, dated=dated, agreed=agreed)
        .annotate(  # type: ignore[no-redef]  # Fixture gives some of these their defaults.
            due_on=Coalesce(
                "deadline", "dated__date", "stage__deadline", "stage__competition__deadline"
            ),
            is_deadline=Case(
                When(deadline=None, dated__is_deadline=False, then=False),
                When(due_on__isnull=False, then=True),
            ),
            starts_at=F("agreed__starts_at"),
            live_home=F("live__home_score"),
            live_away=F("live__away_score"),
            is_paused=F("live__is_paused"),
            is_over=F("live__is_over"),
        )
        .order_by("season__number", *IN_ORDER)
    )


def involving(team: Team | int | OuterRef) -> Q:
    return Q(home=team) | Q(away=team)


def live_matches(league: League) -> QuerySet[Match]:
    matches = Match.objects.filter(fixture__season__league=league, status=Match.Status.LIVE)
    return matches.select_related("fixture__home", "fixture__away").defer("stored_snapshot")


def unanswered_before(fixture: Fixture) -> list[Match]:
    """The reported results that keep this fixture's teams in a match."""
    if fixture.status != Fixture.Status.OPEN or fixture.season.status != Season.Status.RUNNING:
        return []
    theirs = Fixture.objects.filter(involving(fixture.home) | involving(fixture.away))
    live = Match.objects.filter(fixture__in=theirs.exclude(pk=fixture.pk), status=Match.Status.LIVE)
    return [match for match in live.order_by("pk") if match.is_unanswered]


def career_of(player: Player, *, with_kicks: bool) -> tuple[list[Appearance], dict[str, int]]:
    """Returns the player's appearances, newest first, and his totals by heading."""
    related = (f"result__fixture__{name}" for name in ("season", "home", "away"))
    rows = player.appearances.select_related("result__fixture__stage__competition")
    rows = rows.prefetch_related(*related).defer(
        "result__report", "result__fixture__stage__final_table"
    )
    tallies = list(player.tallies.all())
    totals = {
        capfirst(DEEDS[deed][1]): sum(getattr(each, column) for each in tallies)
        for deed, column in DEED_COLUMNS.items()
        if with_kicks or deed != "field_goal"
    }
    played = sum(each.played for each in tallies)
    return list(rows.order_by("-result__at", "-id")), {"Played": played} | totals


def coaches_of(league: League) -> QuerySet[Member]:
    """Returns the members whose names every reader sees: those who have, or have had, a team."""
    has_a_team = Exists(Team.objects.filter(coach=OuterRef("pk")))
    has_played = Exists(TeamResult.objects.filter(coach=OuterRef("pk")))
    return league.members.filter(has_a_team | has_played)
