"""The endpoints that read a league. A members-only league needs a member's token."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Path, Query, Router
from ninja.errors import HttpError

from matches.models import Fixture, Stage
from matches.queries import fixtures_of, involving
from pbbl.api import own_rules, schemas, shapes
from pbbl.api.errors import Error
from pbbl.api.shapes import Fields
from pbbl.competition.queries import latest_table, released_competitions, season_to_show
from pbbl.competition.standings import public_standings, standings_of
from pbbl.leagues.acts import M
from pbbl.leagues.api_tokens import holder_of
from pbbl.leagues.models import League, Season
from pbbl.rules.values import to_json
from pbbl.site.statistics.tables import TABLES, Period
from pbbl.teams.models import Player

router = Router(tags=["Leagues"])

_MOST = 2**31 - 1
Slug = Annotated[str, Path(pattern=r"^[-a-zA-Z0-9_]{1,40}$")]
Id = Annotated[int, Path(ge=1, le=_MOST)]
Number = Annotated[int | None, Query(ge=1, le=_MOST)]
Paging = Annotated[schemas.Paging, Query()]


def _get(path: str, answer: object, summary: str) -> Callable[[Any], Any]:
    responses = {200: answer, **dict.fromkeys((401, 404, 422, 429), Error)}
    security: dict[str, Any] = {"security": [{}, {"token": []}]}
    return router.get(
        f"/{{slug}}{path}", response=responses, summary=summary, openapi_extra=security
    )


def _league(request: HttpRequest, slug: str) -> League:
    """Returns the league, or a 404 if there is none or the caller may not read it."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    holder = holder_of(secret.strip()) if scheme.lower() == "bearer" else None
    if scheme.lower() == "bearer" and holder is None:
        raise HttpError(401, "That token is not known. It may have been revoked.")
    if holder and holder.league.slug == slug:
        return holder.league
    if league := League.objects.filter(slug=slug, is_public=True).first():
        return league
    raise HttpError(404, "There is no such league, or it needs a member's token.")


def _one(rows: QuerySet[M], what: str, **wanted: object) -> M:
    if row := rows.filter(**wanted).first():
        return row
    raise HttpError(404, f"This league has no such {what}.")


def _page(rows: Any, paging: schemas.Paging, shape: Callable[[Any], Fields]) -> Fields:
    count = len(rows) if isinstance(rows, list) else rows.count()
    return {"items": [*map(shape, rows[paging.offset :][: paging.limit])], "count": count}


def _teams(league: League) -> QuerySet[Any]:
    return league.teams.select_related("coach", "home_ground").defer("story").order_by("id")


def _players(league: League) -> QuerySet[Player]:
    return Player.objects.filter(team__league=league).exclude(status=Player.UNSIGNED).order_by("id")


def _fixtures(
    league: League,
    *,
    season: int | None,
    competition: int | None,
    team: int | None,
    status: str | None,
) -> Any:
    rows = fixtures_of(league)
    rows = rows.filter(stage__competition=competition) if competition else rows
    rows = rows.filter(season__number=season) if season else rows
    rows = rows.filter(involving(team)) if team else rows
    return rows.filter(status=status) if status else rows


def _period(league: League, season: int | None, competition: int | None) -> Period:
    if competition:
        in_that_season = {"season__number": season} if season else {}
        return _one(released_competitions(league), "competition", pk=competition, **in_that_season)
    return _one(league.seasons.all(), "season", number=season) if season else None


@_get("", schemas.League, "A league and its seasons")
def get_league(request: HttpRequest, slug: Slug) -> Fields:
    league = _league(request, slug)
    seasons = list(league.seasons.order_by("number").values("number", "status"))
    return vars(league) | to_json(league.rules) | {"seasons": seasons}  # type: ignore[no-any-return]


@_get("/competitions", schemas.CompetitionPage, "The competitions, by season")
def list_competitions(
    request: HttpRequest, slug: Slug, paging: Paging, season: Number = None
) -> Fields:
    league = _league(request, slug)
    rows = released_competitions(league).prefetch_related("stages")
    rows = rows.filter(season__number=season) if season else rows
    return _page(rows, paging, lambda row: shapes.competition(row, league))


@_get("/standings", schemas.StandingPage, "The latest table of a season, or of a competition")
def get_standings(
    request: HttpRequest, slug: Slug, season: Number = None, competition: Number = None
) -> Fields:
    league = _league(request, slug)
    period = _period(league, season, competition) or season_to_show(league)
    if isinstance(period, Season):
        shown = period
        rows = public_standings(shown, league.rules)
    else:
        shown = period.season
        stage = latest_table(period.stages.filter(status__in=Stage.RELEASED))
        rows = standings_of(stage, league.rules) if stage else []
    items = [to_json(r) | {"played": r.played, "team": shapes.club(t, league)} for r, t in rows]
    return {"season": shown.number, "items": items, "count": len(items)}


@_get("/teams", schemas.TeamPage, "The teams")
def list_teams(request: HttpRequest, slug: Slug, paging: Paging) -> Fields:
    league = _league(request, slug)
    rules = league.rules
    return _page(_teams(league), paging, lambda row: shapes.team(row, league, rules))


@_get("/teams/{team_id}", schemas.TeamWithPlayers, "A team, with its players of today")
def get_team(request: HttpRequest, slug: Slug, team_id: Id) -> Fields:
    league = _league(request, slug)
    rules = league.rules
    team = _one(_teams(league), "team", pk=team_id)
    squad = team.players.filter(status="active").order_by("number")
    return shapes.team(team, league, rules) | {"players": [shapes.player(p, rules) for p in squad]}


@_get("/players", schemas.PlayerPage, "The players, the dead and retired too")
def list_players(request: HttpRequest, slug: Slug, paging: Paging, team: Number = None) -> Fields:
    league = _league(request, slug)
    rules = league.rules
    rows = _players(league).filter(team=team) if team else _players(league)
    return _page(rows, paging, lambda row: shapes.player(row, rules))


@_get("/players/{player_id}", schemas.Player, "A player")
def get_player(request: HttpRequest, slug: Slug, player_id: Id) -> Fields:
    league = _league(request, slug)
    return shapes.player(_one(_players(league), "player", pk=player_id), league.rules)


@_get("/grounds", schemas.GroundPage, "Each team's ground")
def list_grounds(request: HttpRequest, slug: Slug, paging: Paging, team: Number = None) -> Fields:
    league = _league(request, slug)
    rules = league.rules
    rows = _teams(league).filter(pk=team) if team else _teams(league)
    return _page(rows, paging, lambda row: shapes.ground(row, league, rules))


@_get("/fixtures", schemas.FixturePage, "Every fixture, by season and round")
def list_fixtures(
    request: HttpRequest,
    slug: Slug,
    paging: Paging,
    season: Number = None,
    competition: Number = None,
    team: Number = None,
    status: Literal["open", "live", "played", "cancelled"] | None = None,
) -> Fields:
    league = _league(request, slug)
    return _page(
        _fixtures(league, season=season, competition=competition, team=team, status=status),
        paging,
        lambda f: shapes.fixture(f, league),
    )


@_get("/matches", schemas.FixturePage, "The live matches, then the played ones, newest first")
def list_matches(
    request: HttpRequest,
    slug: Slug,
    paging: Paging,
    season: Number = None,
    competition: Number = None,
    team: Number = None,
    status: Literal["live", "played"] | None = None,
) -> Fields:
    league = _league(request, slug)
    rows = _fixtures(league, season=season, competition=competition, team=team, status=status)
    rows = rows.filter(status__in=[Fixture.Status.LIVE, Fixture.Status.PLAYED])
    newest_first = rows.order_by("status", "-result__at", "-id")
    return _page(newest_first, paging, lambda row: shapes.fixture(row, league))


@_get("/matches/{fixture_id}", schemas.Match, "A match, live or played, with its events")
def get_match(request: HttpRequest, slug: Slug, fixture_id: Id) -> Fields:
    league = _league(request, slug)
    return shapes.match(_one(fixtures_of(league), "match", pk=fixture_id), league)


@_get("/matches/{fixture_id}/events", schemas.EventPage, "The events of a match, in order")
def list_events(request: HttpRequest, slug: Slug, fixture_id: Id, paging: Paging) -> Fields:
    return _page(get_match(request, slug, fixture_id)["events"], paging, dict)


@_get("/statistics/{of}", schemas.FiguresPage, "Totals for a season, a competition, or all time")
def list_statistics(
    request: HttpRequest,
    slug: Slug,
    of: Literal["players", "teams", "coaches", "races"],
    paging: Paging,
    season: Number = None,
    competition: Number = None,
    sort: Annotated[
        str | None, Query(description="A key of `figures`. The highest come first.")
    ] = None,
) -> Fields:
    league = _league(request, slug)
    table = TABLES[of]
    keys = [column.key for column in table.columns_for(league)]
    if sort not in (None, *keys):
        raise HttpError(422, f"sort is one of: {', '.join(keys)}.")
    within = _period(league, season, competition)
    page = _page(table.ranked(league, within, sort or table.first_sort, rising=False), paging, dict)
    rows = zip(page["items"], table.rows(league, page["items"]), strict=True)
    page["items"] = [
        {"id": str(row["who"]), "name": who.name, "figures": dict(zip(keys, figures, strict=True))}
        for row, (who, figures) in rows
    ]
    return page


@_get("/rules", own_rules.LeagueRules, "The league's catalogue, settings and own rules")
def get_rules(request: HttpRequest, slug: Slug) -> Fields:
    return own_rules.league_rules(_league(request, slug).rules)
