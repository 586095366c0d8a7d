"""The league's memory: tables of figures, ratings, rivalries, records and honours."""

from collections.abc import Callable
from typing import Any

from django.db.models import Count, Q, Sum
from django.http import Http404, HttpResponse

from matches.models import Fixture
from matches.queries import fixtures_of, involving
from pbbl.competition.honours import podiums
from pbbl.core.views import page_of
from pbbl.documents.sheets.writing import Rows, is_a_download, page_or_download
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_files import kept_file
from pbbl.leagues.models import Season
from pbbl.leagues.shared_pages import shared
from pbbl.rules.season import ratings as elo
from pbbl.rules.values import T
from pbbl.site.statistics import downloads, ratings
from pbbl.site.statistics.honours import Honours
from pbbl.site.statistics.tables import TABLES, team_results
from pbbl.site.statistics.the_dead import last_matches, the_dead
from pbbl.teams.models import Team

ROWS_A_PAGE = 30
GRAVES_A_PAGE = 24


def _released(request: LeagueRequest) -> list[Season]:
    seasons = request.league.seasons.exclude(status=Season.Status.DRAFT)
    return list(seasons.defer("final_rules").order_by("-number"))


def _answer(
    request: LeagueRequest,
    page: str,
    context: dict[str, Any],
    rows: Callable[[], Rows],
    name: str = "",
) -> HttpResponse:
    file = f"{request.league} {name or page}"
    return page_or_download(request, f"site/statistics/{page}.html", context, file, rows)


def _asked_for(request: LeagueRequest, name: str, among: dict[int, T]) -> T | None:
    return next((each for key, each in among.items() if str(key) == request.GET.get(name)), None)


@league_view(Access.READER)
@shared()
def table(request: LeagueRequest, of: str = "players") -> HttpResponse:
    if of not in TABLES:
        raise Http404
    league, chosen, seasons = request.league, TABLES[of], _released(request)
    season = _asked_for(request, "season", {each.number: each for each in seasons})
    columns, sort = chosen.columns_for(league), request.GET.get("sort", "")
    sort = sort if sort in ("name", *(each.key for each in columns)) else chosen.first_sort
    rising = request.GET.get("order") == "up"
    ranked = chosen.ranked(league, season, sort, rising=rising)
    page = page_of(request, ranked, ROWS_A_PAGE)
    rows = [
        (who, list(zip(columns, figures, strict=True)))
        for who, figures in chosen.rows(league, page)
    ]
    context = {"of": of, "tables": TABLES, "table": chosen, "columns": columns, "rows": rows}
    context |= {"page": page, "sort": sort, "rising": rising, "seasons": seasons, "season": season}
    return _answer(
        request, "table", context, lambda: downloads.of_a_table(chosen, league, ranked), of
    )


@league_view(Access.READER)
@shared()
def elo_ratings(request: LeagueRequest) -> HttpResponse:
    by_coach = request.GET.get("of") == "coaches"
    everyone = ratings.rated(request.league, by_coach=by_coach)
    page = page_of(request, everyone, ROWS_A_PAGE)
    context: dict[str, object] = {"by_coach": by_coach, "page": page}
    if everyone:
        shown = _asked_for(request, "show", {each.id: each for each in page}) or page[0]
        context |= {
            "shown": shown,
            "chart": ratings.chart(list(page)),
            "start": elo.START,
            "step": elo.STEP,
        }
    return _answer(request, "ratings", context, lambda: downloads.of_ratings(everyone))


@league_view(Access.READER)
def head_to_head(request: LeagueRequest) -> HttpResponse:
    league = request.league
    teams = {
        team.pk: team for team in league.teams.only(*Team.BADGE, "coach", "league").order_by("name")
    }
    own = (team for team in teams.values() if request.member and team.coach_id == request.member.pk)
    team = _asked_for(request, "team", teams) or next(own, None) or next(iter(teams.values()), None)
    if is_a_download(request):
        name = f"{request.get_full_path()} for team {team and team.pk}"
        return kept_file(league, name, lambda: _rivalries(request, teams, team))
    return _rivalries(request, teams, team)


def _rivalries(request: LeagueRequest, teams: dict[int, Team], team: Team | None) -> HttpResponse:
    league = request.league
    context: dict[str, Any] = {"teams": teams.values(), "team": team, "rivals": []}
    if team:
        outcomes = {key: Count("id", filter=Q(outcome=key)) for key in ("win", "draw", "loss")}
        met = team_results(league).filter(team=team).values("opponent")
        met = met.annotate(
            played=Count("id"), **outcomes, ours=Sum("scored"), theirs=Sum("conceded")
        )
        context["rivals"] = [
            (teams[row["opponent"]], row) for row in met.order_by("-played", "opponent")
        ]
        if rival := _asked_for(request, "against", teams):
            played = fixtures_of(league).filter(
                involving(team), involving(rival), status=Fixture.Status.PLAYED
            )
            context |= {
                "rival": rival,
                "fixtures": played.order_by("-result__at") if rival != team else [],
            }
    return _answer(
        request, "head_to_head", context, lambda: downloads.of_rivals(team, context["rivals"])
    )


@league_view(Access.READER)
@shared()
def records(request: LeagueRequest) -> HttpResponse:
    best = Honours(request.league).records()
    return _answer(request, "records", {"records": best}, lambda: downloads.of_honours(best))


@league_view(Access.READER)
@shared()
def roll_of_honour(request: LeagueRequest) -> HttpResponse:
    league, seasons = request.league, _released(request)
    season = _asked_for(request, "season", {each.number: each for each in seasons})
    season = season or next(iter(seasons), None)
    honours = Honours(league, season)
    roll = list(podiums(seasons, honours.teams).items())
    awards = honours.awards() if season else []
    context = {"roll": roll, "seasons": seasons, "season": season, "awards": awards}
    return _answer(request, "honours", context, lambda: downloads.of_honours(awards, roll))


@league_view(Access.READER)
@shared()
def graveyard(request: LeagueRequest) -> HttpResponse:
    page = page_of(request, the_dead(request.league), GRAVES_A_PAGE)
    dead = list(page)
    matches = last_matches(dead)
    graves = [(row, row.as_value(), matches.get(row.pk)) for row in dead]
    context = {"page": page, "graves": graves}
    return _answer(request, "graveyard", context, lambda: downloads.of_the_dead(request.league))
