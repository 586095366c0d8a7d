"""The pages that plan a season: the draw, the written fixture list and the dates."""

from django.http import HttpResponse

from pbbl.competition import forms
from pbbl.competition.services import draw
from pbbl.competition.views.manage import season_in
from pbbl.core.edit_forms import Replaces
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.action_forms import ActionForm, action_forms_page, posted_to
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.pages import actor
from pbbl.rules.season import written_fixtures

DRAFTED = "Check the draft, then start the season."


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def draw_page(request: LeagueRequest, number: int) -> HttpResponse:
    league = request.league
    season = season_in(request, number)
    form = forms.DrawForm(
        posted(request),
        teams=league.teams.filter(is_retired=False).order_by("name"),
        legs=season.legs,
        entered=dict(season.entries.values_list("team", "division")),
        written=draw.written_pairings(season),
    )
    if form.is_valid():
        with refusals_on(form):
            legs = form.cleaned_data["legs"]
            divisions = form.divisions()
            draw.draw_fixtures(**actor(request), season=season, legs=legs, divisions=divisions)
            return done(request, DRAFTED, league.url("manage_season"), form)
    return render_form(request, "competition/draw.html", form, season=season)


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def write(request: LeagueRequest, number: int) -> HttpResponse:
    league = request.league
    season = season_in(request, number)
    drawn = draw.pairings_of(season)
    text = written_fixtures.write(drawn, dict(league.teams.values_list("id", "name")))
    form = forms.WrittenFixturesForm(posted(request), initial={"text": text})
    if form.is_valid():
        with refusals_on(form):
            draw.write_fixtures(**actor(request), season=season, **form.cleaned_data)
            return done(request, DRAFTED, league.url("manage_season"), form)
    names = draw.team_names(league).values()
    return render_form(request, "competition/write.html", form, season=season, names=names)


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def dates(request: LeagueRequest, number: int) -> HttpResponse:
    season = season_in(request, number)
    dated = list(season.rounds.order_by("number"))
    titles = draw.round_titles(season)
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
            arguments={"season": season},
            button="Space them out",
        ),
        ActionForm(
            title="Round by round",
            form=by_round,
            service=draw.set_dates,
            arguments={"season": season},
            button="Save the dates",
        ),
    ]
    is_a_draft = season.status == season.Status.DRAFT
    return action_forms_page(
        request,
        "competition/action_forms.html",
        actions if titles else [],
        request.league.url("manage_season") if is_a_draft else request.path,
        heading=f"Dates of {season}",
        intro=f"A day ends at midnight, {request.league.time_zone} time.",
        if_none="There are no rounds yet. Draw the fixtures first.",
    )
