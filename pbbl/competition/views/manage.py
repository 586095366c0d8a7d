"""The commissioner's page for the season, and the buttons that move it on."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from matches.models import Fixture
from matches.queries import UNFINISHED, for_lists, live_matches
from pbbl.competition import forecasts
from pbbl.competition.calendar import by_round, page_of_rounds
from pbbl.competition.contingents import offer_differences
from pbbl.competition.duties import duties_in
from pbbl.competition.forms.planning import CloseForm
from pbbl.competition.queries import MAIN_FIRST, entries_in, stages_of
from pbbl.competition.services import closing, seasons
from pbbl.competition.views.finding import season_in
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.models import Job, Season
from pbbl.leagues.pages import actor

UNPLAYED_SHOWN = 30


@league_view(Access.COMMISSIONER)
def manage(request: LeagueRequest) -> HttpResponse:
    league = request.league
    season, *earlier = league.seasons.defer("final_rules").order_by("-number")[:2]
    if season.status == Season.Status.CLOSING:
        return _progress(request, season)
    if request.htmx:  # The close has ended under its progress bar.
        return redirect(request.path)
    teams = list(league.teams.filter(is_retired=False).order_by("name"))
    entered = set(entries_in(season).values_list("team", flat=True))
    stages = list(stages_of(season).defer("final_table"))
    of_the_main = [stage for stage in stages if stage.competition.is_main]
    context: dict[str, object] = {
        "season": season,
        "teams": teams,
        "entered": entered,
        "left_out": [team for team in teams if entered and team.pk not in entered],
        "competitions": list(season.competitions.select_related("champion").order_by(*MAIN_FIRST)),
        "first_stage": stages[0] if stages else None,
    }
    if season.status == Season.Status.DRAFT:
        drafted = for_lists().filter(season=season, status=Fixture.Status.DRAFT)
        page, shown = page_of_rounds(drafted, request.GET.get("page"))
        context |= {"page": page, "rounds": by_round(shown)}
        context["prospects"] = forecasts.if_started(league)
    if season.status == Season.Status.RUNNING:
        playing = [stage for stage in of_the_main if stage.is_released]
        context["to_play"] = season.fixtures.filter(UNFINISHED).exclude(stage=None).count()
        context["has_bracket"] = bool(playing) and not playing[-1].has_a_table
        context["is_open_play"] = bool(playing) and playing[-1].kind == "open"
        context["duties"] = list(duties_in(league, stages))
    else:
        own = (each for each in (season, *earlier) if not each.is_imported)
        closed = (each for each in own if each.status == Season.Status.CLOSED)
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
    unplayed = season.fixtures.filter(status=Fixture.Status.OPEN).exclude(stage=None)
    return render_form(
        request,
        "competition/close.html",
        form,
        season=season,
        live=list(live_matches(league)),
        unplayed=unplayed.count(),
        first_unplayed=for_lists().filter(pk__in=unplayed)[:UNPLAYED_SHOWN],
        missing=forecasts.missing_figures(season, league.rules),
        titles=forecasts.titles_if_closed(season, league),
        prospects=forecasts.if_closed(season, league),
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
