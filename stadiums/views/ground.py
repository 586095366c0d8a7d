"""Paying, scrapping and naming. The ground's own page, with its gates, is in `site`."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import cleaned, done, render_form
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.pages import actor
from pbbl.rules.money import gold
from pbbl.rules.stadiums.ground import ground_status
from pbbl.rules.stadiums.upgrades.graveyard import NEW_NECROMANCER
from pbbl.teams.permissions import require_coach
from pbbl.teams.views.frame import team_context, team_in
from stadiums import queries
from stadiums.dues import dues_of
from stadiums.forms.shop import GroundNameForm, PaymentForm, UpkeepRollForm
from stadiums.grounds import ground_of, name_of
from stadiums.models import ContingentOffer
from stadiums.services import purchases
from stadiums.services.contingent import answer_offer
from stadiums.services.upkeep import roll_for_bill


@league_view(Access.READER)
def bills(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    rules = request.league.rules
    dues = dues_of(team, rules)
    offers = [
        offer
        for offer in team.contingent_offers.filter(status=ContingentOffer.Status.OPEN)
        if not queries.obstacle_to_answering(offer.upgrade, rules)
    ]
    context = team_context(request, team) | {
        "owing": queries.owing(team, dues),
        "to_roll": dues.to_roll,
        "bills": queries.bills_with_state(team, dues),
        "offers": queries.with_upgrades(offers, rules),
    }
    if offers:
        context["deadline"] = queries.offer_deadline(request.league.current_season())
    return render(request, "stadiums/bills.html", context)


@league_view(Access.MEMBER, POST)
def pay(request: LeagueRequest, team_id: int, debt_id: str) -> HttpResponse:
    team = team_in(request, team_id)
    shown = cleaned(PaymentForm(request.POST))
    purchases.pay_debt(**actor(request), team=team, debt_id=debt_id, **shown)
    return done(request, "Paid.", request.league.url("bills", team_id))


@league_view(Access.MEMBER, POST)
def roll(request: LeagueRequest, team_id: int, bill_id: int) -> HttpResponse:
    bill = get_object_or_404(team_in(request, team_id).bills, pk=bill_id)
    bill = roll_for_bill(**actor(request), bill=bill, **cleaned(UpkeepRollForm(request.POST)))
    return done(request, f"{bill.label}. {bill.working}.", request.league.url("bills", team_id))


@league_view(Access.MEMBER, POST)
def answer(request: LeagueRequest, team_id: int, offer_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    offer = get_object_or_404(team.contingent_offers, pk=offer_id)
    accept = "decline" not in request.POST
    if not accept and offer.status == ContingentOffer.Status.OPEN and not is_confirmed(request):
        upgrade = request.league.rules.catalogue[offer.upgrade]
        loss = f"{team} cannot have it back. It is offered to the next team in line, if any."
        return ask_first(request, f"Decline {upgrade}?", [loss], button="Decline it")
    answer_offer(**actor(request), offer=offer, accept=accept)
    message = "It is yours until the next season closes." if accept else "Offer declined."
    return done(request, message, request.league.url("ground" if accept else "bills", team_id))


@league_view(Access.MEMBER, POST)
def scrap(request: LeagueRequest, team_id: int, piece: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    status = ground_status(ground_of(team), request.league.rules).numbered(piece)
    if status and purchases.is_scrapped_for_good(status.upgrade) and not is_confirmed(request):
        losses = [f"{team} lose this: {status.upgrade.effect}", "Undo cannot bring it back."]
        return ask_first(request, f"Scrap {status.name}?", losses, button="Scrap it")
    purchases.scrap_piece(**actor(request), team=team, number=piece)
    return done(request, "Scrapped.", request.league.url("ground", team_id))


@league_view(Access.MEMBER, POST)
def necromancer(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    employed = "fire" not in request.POST
    is_a_ruling = team.coach != request.member
    if not employed and is_a_ruling and not is_confirmed(request):
        loss = f"Their coach cannot undo this. A new one costs {gold(NEW_NECROMANCER)}."
        return ask_first(request, f"Fire the Necromancer of {team}?", [loss], button="Fire him")
    purchases.set_necromancer(**actor(request), team=team, employed=employed)
    message = "A new Necromancer has come." if employed else "The Necromancer has left."
    return done(request, message, request.league.url("ground", team_id))


@league_view(Access.MEMBER, POST)
@edit_view
def rename(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    form = GroundNameForm(request.POST, initial={"name": name_of(team)})
    if form.is_valid():
        purchases.name_ground(**actor(request), team=team, **form.cleaned_data)
        return done(request, "The sign is up.", request.league.url("ground", team_id), form)
    return render_form(request, "stadiums/name_ground.html", form, **team_context(request, team))
