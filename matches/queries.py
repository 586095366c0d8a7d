"""Fixtures and results, as lists need them."""

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils.text import capfirst

from matches.models import DEED_COLUMNS, Appearance, Fixture, Match, Round
from pbbl.leagues.models import League, Season
from pbbl.rules.match.settlement import DEEDS
from pbbl.teams.models import Player, Team


def fixtures_of(league: League) -> QuerySet[Fixture]:
    """The released ones, each with its result or its live score."""
    released = Fixture.objects.filter(season__league=league).exclude(
        season__status=Season.Status.DRAFT
    )
    return for_lists(released)


def for_lists(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    live = Match.objects.filter(fixture=OuterRef("pk"), status=Match.Status.LIVE)
    dated = Round.objects.filter(season=OuterRef("season"), number=OuterRef("round"))
    return (
        fixtures.select_related("season", "home", "away", "result")
        .defer(
            "season__final_table",
            "season__final_rules",
            "home__story",
            "away__story",
            "result__report",
        )
        .annotate(  # type: ignore[no-redef]  # Fixture gives these two their defaults.
            due_on=Subquery(dated.values("date")),
            is_deadline=Subquery(dated.values("is_deadline")),
            live_home=Subquery(live.values("home_score")),
            live_away=Subquery(live.values("away_score")),
            is_paused=Subquery(live.values("is_paused")),
        )
        .order_by("season__number", F("round").asc(nulls_first=True), "id")
    )


def latest_reports(league: League, most: int) -> QuerySet[Fixture]:
    played = Fixture.objects.filter(season__league=league, result__isnull=False)
    related = played.select_related("season", "home", "away", "result")
    return related.defer("season__final_table", "season__final_rules").order_by(
        "-result__at", "-id"
    )[:most]


def involving(team: Team | int) -> Q:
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


def leading_players(season: Season, figure: str, most: int) -> list[Player]:
    scored = {"appearances__result__fixture__season": season, f"appearances__{figure}__gt": 0}
    players = Player.objects.filter(**scored).annotate(total=Sum(f"appearances__{figure}"))
    return list(players.select_related("team").order_by("-total", "name")[:most])


def career_of(player: Player) -> tuple[list[Appearance], dict[str, int]]:
    """His matches, newest first, and their totals."""
    related = (f"result__fixture__{name}" for name in ("season", "home", "away"))
    matches = list(player.appearances.select_related(*related).order_by("-result__at", "-id"))
    totals = {
        capfirst(DEEDS[deed][1]): sum(getattr(each, column) for each in matches)
        for deed, column in DEED_COLUMNS.items()
    }
    return matches, {"Played": len(matches)} | totals
