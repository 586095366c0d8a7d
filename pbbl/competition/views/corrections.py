"""The page that shows what a correction will do, and takes the rulings that it needs."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from matches.forms.rulings import CorrectionForm
from matches.views.console import match_of
from pbbl.competition.contingents import offer_differences
from pbbl.competition.services.corrections import correct_match, plan_for
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.sides import SIDES


@league_view(Access.COMMISSIONER, FORM)
def review(request: LeagueRequest, fixture_id: int, match_id: int, voiding: bool) -> HttpResponse:
    match = match_of(request, fixture_id, match_id)
    fixture = match.fixture
    report = request.league.url("match", fixture_id)
    if not match.has_effects:
        return redirect(report)
    both = request.league.teams.select_related("home_ground").in_bulk(
        [fixture.home_id, fixture.away_id]
    )
    teams = {side: both[fixture.team(side).pk] for side in SIDES}
    plan = plan_for(match, teams, request.league.rules, voiding=voiding)
    form = CorrectionForm(posted(request), plan.clashes)
    if form.is_valid():
        with refusals_on(form):
            correct_match(
                **actor(request),
                match=match,
                voiding=voiding,
                shown=request.POST.get("shown", ""),
                rulings=form.rulings(),
                reason=form.cleaned_data["reason"],
            )
            season = request.league.seasons.get(pk=fixture.season_id)
            for difference in offer_differences(season, request.league):
                messages.warning(request, f"{difference} The offers stand as they were made.")
            return done(request, f"{match} is {'void' if voiding else 'corrected'}.", report)
    sides = [(teams[side], plan.reviews[side].changes) for side in SIDES]
    context = {"fixture": fixture, "match": match, "plan": plan, "sides": sides}
    return render_form(request, "competition/correction.html", form, **context)
