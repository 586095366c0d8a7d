"""The commissioner's page for the season, and its buttons."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from matches.models import Fixture
from matches.queries import for_lists
from pbbl.competition.forms import DrawForm
from pbbl.competition.services import closing, seasons
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.models import Job, Season
from pbbl.leagues.pages import actor, cleaned, done
from stadiums.grounds import ground_of


def season_in(request: LeagueRequest, number: int) -> Season:
    return get_object_or_404(request.league.seasons, number=number)


@league_view(Access.COMMISSIONER)
def manage(request: LeagueRequest) -> HttpResponse:
    league, season = request.league, request.league.current_season()
    if request.htmx and season.status != Season.Status.CLOSING:
        return redirect(request.path)
    fixtures = list(for_lists(season.fixtures.all()))
    jobs = list(league.jobs.filter(batch=closing.closing_batch(season)))
    teams = list(league.teams.select_related("home_ground").order_by("name"))
    entered = set(season.entries.values_list("team", flat=True))
    context = {
        "season": season,
        "teams": teams,
        "left_out": [team for team in teams if entered and team.pk not in entered],
        "in_debt": [team for team in teams if any(debt.lapses for debt in ground_of(team).debts)],
        "draw_form": DrawForm(),
        "fixtures": fixtures,
        "live": [each for each in fixtures if each.status == Fixture.Status.LIVE],
        "unplayed": [each for each in fixtures if each.status == Fixture.Status.OPEN],
        "jobs": jobs,
        "jobs_done": sum(job.status == Job.Status.DONE for job in jobs),
        "failed": [job for job in jobs if job.status == Job.Status.FAILED],
    }
    return render(
        request, "competition/manage.html" + ("#progress" if request.htmx else ""), context
    )


@league_view(Access.COMMISSIONER, POST)
def draw(request: LeagueRequest, number: int) -> HttpResponse:
    choices = cleaned(DrawForm(request.POST))
    seasons.draw_fixtures(**actor(request), season=season_in(request, number), **choices)
    message = "Drawn. Check the draft, then start the season."
    return done(request, message, request.league.url("manage_season"))


@league_view(Access.COMMISSIONER, POST)
def start(request: LeagueRequest, number: int) -> HttpResponse:
    seasons.start_season(**actor(request), season=season_in(request, number))
    return done(request, f"Season {number} is under way.", request.league.url("fixtures"))


@league_view(Access.COMMISSIONER, POST)
def close(request: LeagueRequest, number: int) -> HttpResponse:
    season, cancel = season_in(request, number), "cancel_unplayed" in request.POST
    closing.close_season(**actor(request), season=season, cancel_unplayed=cancel)
    return redirect(request.league.url("manage_season"))


@league_view(Access.COMMISSIONER, POST)
def open_next(request: LeagueRequest) -> HttpResponse:
    seasons.open_next_season(**actor(request))
    return redirect(request.league.url("manage_season"))
