from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor, done
from pbbl.rules.stadiums.ground import survey
from pbbl.teams.views.frame import team_context, team_in
from stadiums import queries
from stadiums.grounds import ground_of
from stadiums.models import ContingentOffer
from stadiums.services.contingent import answer_offer
from stadiums.services.purchases import pay_debt


@league_view(Access.READER)
def ground(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    context = team_context(request, team) | {
        "survey": survey(ground_of(team), request.league.rules)
    }
    return render(request, "stadiums/ground.html", context)


@league_view(Access.READER)
def bills(request: LeagueRequest, team_id: int) -> HttpResponse:
    team, rules = team_in(request, team_id), request.league.rules
    offers = team.contingent_offers.filter(status=ContingentOffer.Status.OPEN)
    context = team_context(request, team) | {
        "owing": queries.owing(team, rules),
        "bills": queries.bills_with_state(team),
        "offers": queries.with_upgrades(offers, rules),
    }
    return render(request, "stadiums/bills.html", context)


@league_view(Access.MEMBER, POST)
def pay(request: LeagueRequest, team_id: int, debt_id: str) -> HttpResponse:
    pay_debt(**actor(request), team=team_in(request, team_id), debt_id=debt_id)
    return done(request, "Paid.", request.league.url("bills", team_id))


@league_view(Access.MEMBER, POST)
def answer(request: LeagueRequest, team_id: int, offer_id: int) -> HttpResponse:
    offer = get_object_or_404(team_in(request, team_id).contingent_offers, pk=offer_id)
    accept = "decline" not in request.POST
    answer_offer(**actor(request), offer=offer, accept=accept)
    message = "It is yours until the next season closes." if accept else "Offer declined."
    return done(request, message, request.league.url("ground" if accept else "bills", team_id))
