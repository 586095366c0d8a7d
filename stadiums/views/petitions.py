from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor, done, posted, refusals_on, render_form
from stadiums.forms import RulingForm
from stadiums.queries import petitions_in
from stadiums.services.petitions import rule_on_petition


@league_view(Access.MEMBER, FORM)
def petition(request: LeagueRequest, petition_id: int) -> HttpResponse:
    league = request.league
    petition = get_object_or_404(petitions_in(league), pk=petition_id)
    form = RulingForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            rule_on_petition(**actor(request), petition=petition, **form.cleaned_data)
            verdict = "refused" if form.cleaned_data["price"] is None else "granted"
            return done(request, f"Petition {verdict}.", league.url("inbox"))
    upgrade = league.rules.catalogue[petition.upgrade]
    return render_form(request, "stadiums/petition.html", form, petition=petition, upgrade=upgrade)
