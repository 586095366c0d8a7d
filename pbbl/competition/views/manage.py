"""The commissioner's page for the season, and the buttons that move it on."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from matches.models import Fixture
from matches.queries import for_lists, live_matches
from pbbl.competition import forecasts
from pbbl.competition.calendar import by_round, page_of_rounds
from pbbl.competition.contingents import offer_differences
from pbbl.competition.forms import CloseForm
from pbbl.competition.honours import champion_of
from pbbl.competition.services import closing, seasons
from pbbl.competition.standings import standings
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.models import Job, Season
from pbbl.leagues.pages import actor

UNPLAYED_SHOWN = 30


def season_in(request: LeagueRequest, number: int) -> Season:
    return get_object_or_404(request.league.seasons, number=number)


@league_view(Access.COMMISSIONER)
def manage(request: LeagueRequest) -> HttpResponse:
    league = request.league
    season, *earlier = league.seasons.defer("final_table", "final_rules").order_by("-number")[:2]
    if season.status == Season.Status.CLOSING:
        return _progress(request, season)
    if request.htmx:  # The close has ended under its progress bar.
        return redirect(request.path)
    teams = list(league.teams.filter(is_retired=False).order_by("name"))
    entered = set(season.entries.values_list("team", flat=True))
    context: dict[str, object] = {
        "season": season,
        "teams": teams,
        "entered": entered,
        "left_out": [team for team in teams if entered and team.pk not in entered],
    }
    if season.status == Season.Status.DRAFT:
        page, shown = page_of_rounds(
            season, for_lists().filter(season=season), request.GET.get("page")
        )
        context |= {"page": page, "rounds": by_round(season, shown)}
        context["prospects"] = forecasts.if_started(league)
    if season.status == Season.Status.RUNNING:
        to_play = season.fixtures.filter(status__in=[Fixture.Status.OPEN, Fixture.Status.LIVE])
        context["to_play"] = to_play.exclude(kind=Fixture.Kind.FRIENDLY).count()
        context["has_bracket"] = season.ties.exists()
    else:
        closed = (each for each in (season, *earlier) if each.status == Season.Status.CLOSED)
        context["closed"] = next(closed, None)
    return render(request, "competition/manage.html", context)


def _progress(request: LeagueRequest, season: Season) -> HttpResponse:
    jobs = list(request.league.jobs.filter(batch=closing.closing_batch(season)))
    context = {
        "season": season,
        "jobs": jobs,
        "jobs_done": sum(job.status == Job.Status.DONE for job in jobs),
        "failed": [job for job in jobs if job.status == Job.Status.FAILED],
    }
    template = "competition/closing.html#progress" if request.htmx else "competition/closing.html"
    return render(request, template, context)


@league_view(Access.COMMISSIONER, POST)
def start(request: LeagueRequest, number: int) -> HttpResponse:
    seasons.start_season(**actor(request), season=season_in(request, number))
    return done(request, f"Season {number} is under way.", request.league.url("fixtures"))


@league_view(Access.COMMISSIONER, FORM)
def close(request: LeagueRequest, number: int) -> HttpResponse:
    league = request.league
    season = season_in(request, number)
    form = CloseForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            closing.close_season(**actor(request), season=season, **form.cleaned_data)
        season = season_in(request, number)
    if season.status != Season.Status.RUNNING:  # By this click, or another.
        return redirect(league.url("manage_season"))
    unplayed = season.fixtures.filter(status=Fixture.Status.OPEN).exclude(
        kind=Fixture.Kind.FRIENDLY
    )
    final = season.ties.order_by("round").last()
    table = standings(season, league.rules)
    return render_form(
        request,
        "competition/close.html",
        form,
        season=season,
        live=list(live_matches(league)),
        unplayed=unplayed.count(),
        first_unplayed=for_lists().filter(pk__in=unplayed)[:UNPLAYED_SHOWN],
        final=final,
        missing=forecasts.missing_figures(season, league.rules),
        champion=champion_of(table, final),
        prospects=forecasts.if_closed(season, league, [row for row, _ in table]),
    )


@league_view(Access.COMMISSIONER, FORM)
def reopen(request: LeagueRequest, number: int) -> HttpResponse:
    league = request.league
    season = season_in(request, number)
    if request.method == "POST":
        closing.reopen_season(**actor(request), season=season)
        return done(request, f"{season} is open again.", league.url("manage_season"))
    latest = league.current_season()
    if season.status != Season.Status.CLOSED or latest.status == Season.Status.RUNNING:
        return redirect(league.url("manage_season"))
    context = {"season": season, "latest": latest, "differences": offer_differences(season, league)}
    return render(request, "competition/reopen.html", context)


@league_view(Access.COMMISSIONER, POST)
def open_next(request: LeagueRequest) -> HttpResponse:
    seasons.open_next_season(**actor(request))
    return redirect(request.league.url("manage_season"))
