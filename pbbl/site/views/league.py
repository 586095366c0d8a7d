"""A league's front page and its inbox."""

from itertools import islice

from django.http import HttpResponse
from django.shortcuts import render

from kicking.records import leading_kickers
from matches.models import Fixture
from matches.queries import fixtures_of, latest_reports, leading_players
from pbbl.competition.contingents import race_in
from pbbl.competition.standings import public_standings
from pbbl.competition.views.public import season_to_show
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.models import Job, League, Season
from pbbl.leagues.sheets.writing import workbook_response
from pbbl.press.models import Post
from pbbl.rules import book
from pbbl.site.todo import coach, commissioner
from pbbl.site.workbook import sheets_of

FEW = 4


@league_view(Access.READER)
def front_page(request: LeagueRequest) -> HttpResponse:
    league, member = request.league, request.member
    season = season_to_show(league)
    fixtures = fixtures_of(league).filter(season=season)
    rules = league.rules
    rows = public_standings(season, rules)
    context: dict[str, object] = {
        "season": season,
        "standings": rows,
        "race": race_in(season, rules, [team for _, team in rows]),
        "live": fixtures.filter(status=Fixture.Status.LIVE),
        "reports": latest_reports(league, FEW),
        "news": league.posts.exclude(kind=Post.Kind.REPORT).order_by("-at", "-id")[:FEW],
        "coming": fixtures.filter(status=Fixture.Status.OPEN)[:FEW],
        "leaders": {
            "Touchdowns": leading_players(season, "touchdowns", 3),
            "Field goals": leading_kickers(season, 3) if rules.kicking else [],
            "Casualties": leading_players(season, "casualties", 3),
        },
    }
    if member:
        setting_up = _checklist(league, season) if member.is_commissioner else {}
        duties = commissioner.inbox(league) if member.is_commissioner and not setting_up else ()
        context |= setting_up | {"tasks": [*coach.tasks_for(member), *islice(duties, FEW)]}
    return render(request, "site/front_page.html", context)


@league_view(Access.READER)
def rule_book(request: LeagueRequest) -> HttpResponse:
    rules = request.league.rules
    context = {"chapters": book.chapters(rules), "tables": book.tables(rules)}
    return render(request, "site/rule_book.html", context)


@league_view(Access.COMMISSIONER)
def inbox(request: LeagueRequest) -> HttpResponse:
    league = request.league
    context = _checklist(league, league.current_season())
    context["failed"] = league.jobs.filter(status=Job.Status.FAILED).order_by("id")[:20]
    return render(request, "site/inbox.html", context | {"tasks": list(commissioner.inbox(league))})


@league_view(Access.COMMISSIONER)
def workbook(request: LeagueRequest) -> HttpResponse:
    league = request.league
    return workbook_response(f"{league} {league.today()}", sheets_of(league))


def _checklist(league: League, season: Season) -> dict[str, object]:
    if steps := commissioner.checklist(league, season):
        return {"checklist": steps, "next_step": next(step for step in steps if not step.is_done)}
    return {}
