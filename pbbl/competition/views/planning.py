"""The pages that plan a stage: the draw, the written fixture list and the dates."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from matches.models import Competition, Fixture, Stage
from pbbl.competition.forms import planning as forms
from pbbl.competition.queries import first_stage, latest_table
from pbbl.competition.services import draw, pairing, stages
from pbbl.competition.standings import standings_of
from pbbl.competition.views.finding import competition_in, managed_at, season_in, stage_in
from pbbl.core.edit_forms import Replaces
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.action_forms import ActionForm, action_forms_page, posted_to
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.models import League
from pbbl.leagues.pages import actor
from pbbl.rules.season import written_fixtures
from pbbl.rules.season.places import after_promotion

DRAFTED = "Check the draft, then start the season."


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def draw_a_season(request: LeagueRequest, number: int) -> HttpResponse:
    league = request.league
    season = season_in(request, number)
    stage = first_stage(season) or Stage(kind="round_robin", competition=Competition(season=season))
    if stage.kind in ("swiss", "knock_out"):
        return redirect(league.url("draw_stage", stage.pk))
    form = forms.SeasonDrawForm(posted(request), **_about_the_draw(league, stage))
    if form.is_valid():
        with refusals_on(form):
            draw.draw_fixtures(
                **actor(request),
                season=season,
                legs=form.cleaned_data["legs"],
                divisions=form.divisions(),
                waive=form.cleaned_data.get("waive", False),
            )
            return done(request, DRAFTED, league.url("manage_season"), form)
    context = {"heading": f"Draw {season}", "write": league.url("write_fixtures", number)}
    return render_form(request, "competition/draw.html", form, season=season, **context)


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def draw_a_stage(request: LeagueRequest, stage_id: int) -> HttpResponse:
    league = request.league
    stage = stage_in(request, stage_id)
    form = forms.DrawForm(posted(request), **_about_the_draw(league, stage))
    if form.is_valid():
        data = form.cleaned_data
        with refusals_on(form):
            draw.draw_stage(
                **actor(request),
                stage=stage,
                divisions=form.divisions() if data.get("by_hand", True) else None,
                seeds=form.seeds(),
                cancel_unplayed=data.get("cancel_unplayed", False),
                waive=data.get("waive", False),
            )
            return done(request, "Check the draft.", managed_at(request, stage.competition), form)
    context: dict[str, object] = {"heading": f"Draw {stage.full_name}"}
    if stage.kind == "round_robin":
        context["write"] = league.url("write_stage", stage.pk)
    if stage.source and stage.source.is_released:
        teams = {team.pk: team for team in form.teams}
        taken = stages.qualifiers_for(stage, league.rules)
        context["qualifiers"] = [teams[each.team] for each in taken]
    return render_form(request, "competition/draw.html", form, stage=stage, **context)


def _about_the_draw(league: League, stage: Stage) -> dict[str, Any]:
    is_stored = stage.pk is not None
    before = stages.stages_before(stage) if is_stored else []
    offered = {
        "by_hand": stage.source_id,
        "cancel_unplayed": any(_is_unfinished(each) for each in before),
        "waive": stage.competition.stored_limits
        or (stage.source and stage.source.competition.limits.to_qualify),
    }
    teams = league.teams.filter(is_retired=False).order_by("name")
    left_out = stage.left_out
    if left_out and not stage.competition.is_main and stage.entries.exists():
        # Its field was picked, so teams that are made later stay out of it.
        left_out = list(teams.exclude(entries__stage=stage).values_list("id", flat=True))
    return {
        "stage": stage,
        "teams": teams,
        "divisions": _divisions_to_offer(league, stage) if is_stored else {},
        "left_out": left_out,
        "written": draw.written_pairings(stage) if is_stored else [],
        "offered": [name for name in offered if offered[name]],
    }


def _is_unfinished(stage: Stage) -> bool:
    has_open_fixtures = stage.fixtures.filter(status=Fixture.Status.OPEN).exists()
    return has_open_fixtures or pairing.has_rounds_to_pair(stage)


def _divisions_to_offer(league: League, stage: Stage) -> dict[int, str]:
    """Returns those of the draft, or else last season's with teams moved up and down."""
    if stage.source_id or (stage.plan.groups != 1 and stage.plan.seeding == "random"):
        return {}
    if drafted := dict(stage.entries.values_list("team", "division")):
        return drafted
    competition = stage.competition
    earlier = Competition.objects.filter(
        season__league=league, key=competition.key, season__number__lt=competition.season.number
    )
    last = earlier.order_by("season__number").last()
    table = last and latest_table(last.stages.all())
    if not table:
        return {}
    rows = [row for row, _ in standings_of(table, league.rules)]
    return after_promotion(rows, stage.plan.up_and_down)


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def write(request: LeagueRequest, number: int = 0, stage_id: int = 0) -> HttpResponse:
    league = request.league
    named = None if number else stage_in(request, stage_id)
    season = named.competition.season if named else season_in(request, number)
    stage = named or first_stage(season)
    drawn = pairing.pairings_of(stage) if stage else []
    start = stage.first_round - 1 if stage else 0
    from_round_one = [each.but(round=each.round - start) for each in drawn]
    text = written_fixtures.write(from_round_one, dict(league.teams.values_list("id", "name")))
    form = forms.WrittenFixturesForm(posted(request), initial={"text": text})
    if not (stage and stage.competition.stored_limits):
        del form.fields["waive"]
    if form.is_valid():
        with refusals_on(form):
            draw.write_fixtures(**actor(request), season=season, stage=named, **form.cleaned_data)
            if named:
                return done(
                    request, "Check the draft.", managed_at(request, named.competition), form
                )
            return done(request, DRAFTED, league.url("manage_season"), form)
    names = draw.team_names(league).values()
    return render_form(request, "competition/write.html", form, season=season, names=names)


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def dates(request: LeagueRequest, competition_id: int = 0, number: int = 0) -> HttpResponse:
    competition = competition_in(request, competition_id, number)
    dated = list(competition.rounds.order_by("number"))
    titles = draw.round_titles(competition)
    initial: dict[str, object] = {f"round-{each.number}": each.date for each in dated}
    initial["is_deadline"] = all(each.is_deadline for each in dated)
    every_date = Replaces(
        [(each.number, each.date) for each in dated],
        "The dates were changed after you opened the page: see “Round by round”.",
    )
    spaced = forms.SpacedDatesForm(
        **posted_to(request, "spaced"), initial=initial, replaces=every_date
    )
    by_round = forms.RoundDatesForm(**posted_to(request, "each"), initial=initial, rounds=titles)
    actions = [
        ActionForm(
            title="All at once",
            form=spaced,
            service=draw.space_dates,
            arguments={"competition": competition},
            button="Space them out",
        ),
        ActionForm(
            title="Round by round",
            form=by_round,
            service=draw.set_dates,
            arguments={"competition": competition},
            button="Save the dates",
        ),
    ]
    return action_forms_page(
        request,
        "competition/action_forms.html",
        actions if titles else [],
        request.path if competition.is_released else managed_at(request, competition),
        heading=f"Dates of {competition.title}",
        intro=f"A day ends at midnight, {request.league.time_zone} time.",
        if_none="There are no rounds yet. Draw the fixtures first.",
    )
