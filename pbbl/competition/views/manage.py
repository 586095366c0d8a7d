"""The commissioner's page for the season, and the buttons that move it on."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from matches.models import Fixture
from matches.queries import for_lists
from pbbl.competition.calendar import by_round
from pbbl.competition.services import closing, seasons
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.models import Job, Season
from pbbl.leagues.pages import actor, done
from stadiums.grounds import ground_of


def season_in(request: LeagueRequest, number: int) -> Season:
    return get_object_or_404(request.league.seasons, number=number)


@league_view(Access.COMMISSIONER)
def manage(request: LeagueRequest) -> HttpResponse:
    league, season = request.league, request.league.current_season()
    context: dict[str, object] = {"season": season}
    if season.status == Season.Status.CLOSING:
        jobs = list(league.jobs.filter(batch=closing.closing_batch(season)))
        context |= {
            "jobs": jobs,
            "jobs_done": sum(job.status == Job.Status.DONE for job in jobs),
            "failed": [job for job in jobs if job.status == Job.Status.FAILED],
        }
        return render(
            request, "competition/closing.html" + "#progress" * bool(request.htmx), context
        )
    if request.htmx:  # The close has ended under its progress bar.
        return redirect(request.path)
    fixtures = list(for_lists(season.fixtures.all()))
    teams = list(
        league.teams.filter(is_retired=False).select_related("home_ground").order_by("name")
    )
    entered = set(season.entries.values_list("team", flat=True))
    counting = [each for each in fixtures if each.kind != Fixture.Kind.FRIENDLY]
    context |= {
        "teams": teams,
        "entered": entered,
        "has_no_champion": season.ties.filter(winner=None).exists(),
        "left_out": [team for team in teams if entered and team.pk not in entered],
        "in_debt": [team for team in teams if any(debt.lapses for debt in ground_of(team).debts)],
        "rounds": by_round(season, fixtures) if season.status == Season.Status.DRAFT else [],
        "live": [each for each in fixtures if each.status == Fixture.Status.LIVE],
        "unplayed": [each for each in counting if each.status == Fixture.Status.OPEN],
    }
    return render(request, "competition/manage.html", context)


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
