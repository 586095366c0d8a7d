from django.http import Http404, HttpResponse
from django.shortcuts import render

from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor, cleaned, done, posted, refusals_on, render_form
from pbbl.rules.stadiums.shop import offer
from pbbl.rules.stadiums.upgrades import KINDS, Upgrade
from pbbl.teams.views.frame import team_context, team_in
from stadiums.forms import PetitionForm, PurchaseForm
from stadiums.grounds import ground_of
from stadiums.models import Petition
from stadiums.services.petitions import ask_for_reduction
from stadiums.services.purchases import buy_upgrade


def upgrade_or_404(request: LeagueRequest, key: str) -> Upgrade:
    if upgrade := request.league.rules.catalogue.get(key):
        return upgrade
    raise Http404


@league_view(Access.READER)
def shop(request: LeagueRequest, team_id: int) -> HttpResponse:
    team, rules = team_in(request, team_id), request.league.rules
    ground = ground_of(team)
    offers = [
        offer(each, ground, rules, treasury=team.treasury) for each in rules.catalogue.values()
    ]
    waiting = team.petitions.filter(status=Petition.Status.WAITING)
    context = team_context(request, team) | {
        "aisles": [
            (kind, name, [each for each in offers if each.upgrade.kind == kind])
            for kind, name in KINDS.items()
        ],
        "asked_for": set(waiting.values_list("upgrade", flat=True)),
    }
    return render(request, "stadiums/shop.html", context)


@league_view(Access.MEMBER, FORM)
def item(request: LeagueRequest, team_id: int, key: str) -> HttpResponse:
    """One upgrade: buy it, or post a petition for a lower price."""
    team, rules = team_in(request, team_id), request.league.rules
    upgrade, ground = upgrade_or_404(request, key), ground_of(team)
    form = PetitionForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            ask_for_reduction(**actor(request), team=team, upgrade=key, **form.cleaned_data)
            return done(request, "Your petition is in the commissioner's inbox.", request.path)
    this_offer = offer(upgrade, ground, rules, treasury=team.treasury)
    return render_form(
        request,
        "stadiums/item.html",
        form,
        **team_context(request, team),
        offer=this_offer,
        treasury_after=team.treasury - this_offer.price,
        petition=team.petitions.filter(upgrade=key).last(),
    )


@league_view(Access.MEMBER, POST)
def buy(request: LeagueRequest, team_id: int, key: str) -> HttpResponse:
    team, upgrade = team_in(request, team_id), upgrade_or_404(request, key)
    buy_upgrade(**actor(request), team=team, upgrade=key, **cleaned(PurchaseForm(request.POST)))
    return done(request, f"{upgrade} bought.", request.league.url("ground", team.pk))
