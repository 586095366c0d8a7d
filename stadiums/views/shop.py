"""The shop's pages: the list of upgrades, one upgrade, and buying it."""

from typing import Any, TypedDict
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from pbbl.core.refusals import Forbidden, Refused
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import advice
from pbbl.rules.stadiums.effects import fold
from pbbl.rules.stadiums.ground import ground_status
from pbbl.rules.stadiums.inventions import InventedUpgrade
from pbbl.rules.stadiums.shop import conversions, offer
from pbbl.rules.stadiums.upgrade import KINDS, Upgrade
from pbbl.rules.words import counted
from pbbl.teams.models import Team
from pbbl.teams.permissions import require_coach
from pbbl.teams.rosters import roster_of
from pbbl.teams.views.frame import team_context, team_in
from stadiums import queries
from stadiums.drawing import draw
from stadiums.dues import dues_of
from stadiums.forms.shop import ChoiceForm, PetitionForm, PurchaseForm
from stadiums.grounds import ground_of
from stadiums.models import Petition
from stadiums.services.petitions import ask_for_reduction
from stadiums.services.purchases import buy_upgrade


def upgrade_or_404(request: LeagueRequest, key: str) -> Upgrade:
    if upgrade := request.league.rules.catalogue.get(key):
        return upgrade
    raise Http404


class _Means(TypedDict):
    treasury: int
    unrolled: list[int]


def _means(team: Team, rules: Rules) -> _Means:
    return {"treasury": team.gold_for_the_ground, "unrolled": dues_of(team, rules).unrolled_pieces}


@league_view(Access.READER)
def shop(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    rules = request.league.rules
    ground = ground_of(team)
    means = _means(team, rules)
    offers = [
        (offer(each, ground, rules, **means), conversions(each, ground, rules, **means))
        for each in rules.catalogue.values()
    ]
    waiting = team.petitions.filter(status=Petition.Status.WAITING)
    context = team_context(request, team) | {
        "aisles": [
            (kind, name, [(deal, others) for deal, others in offers if deal.upgrade.kind == kind])
            for kind, name in KINDS.items()
        ],
        "asked_for": set(waiting.values_list("upgrade", flat=True)),
    }
    return render(request, "stadiums/shop.html", context)


@league_view(Access.READER, FORM)
def item(request: LeagueRequest, team_id: int, key: str) -> HttpResponse:
    """Shows one upgrade as it would be at this ground, and takes a petition for it."""
    league = request.league
    team = team_in(request, team_id)
    rules = request.league.rules
    upgrade = upgrade_or_404(request, key)
    ground = ground_of(team)
    form = PetitionForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            ask_for_reduction(**actor(request), team=team, upgrade=key, **form.cleaned_data)
            return done(request, "Your petition is in the commissioner's inbox.", request.path)

    choice = ChoiceForm(request.GET)
    chosen = choice.cleaned_data if choice.is_valid() else {}
    means = _means(team, rules)
    deal = offer(upgrade, ground, rules, **means, **chosen)
    after = ground_status(fold(ground, deal.effects), rules)
    rivals = league.teams.filter(is_retired=False).exclude(pk=team.pk)
    visitors = list(rivals.values_list("fan_factor", flat=True))
    return render_form(
        request,
        "stadiums/item.html",
        form,
        **team_context(request, team),
        offer=deal,
        choice=choice,
        asks_how_many=upgrade.is_counted,
        conversions=conversions(upgrade, ground, rules, **means),
        picture=draw(after, team, rules, new_piece=deal.piece.number),
        seats=(ground_status(ground, rules).seats, after.seats),
        treasury_after=team.treasury - max(0, deal.price - team.building_fund),
        warnings=advice.warnings(
            deal, ground, rules, fan_factor=team.fan_factor, visitors=visitors
        ),
        upkeep=advice.upkeep_ahead(deal, ground, roster_of(team), rules),
        petition=team.petitions.filter(upgrade=key).select_related("decided_by").last(),
        lapses=deal.grant and queries.when_it_lapses(deal.grant, league.current_season()),
    )


@league_view(Access.MEMBER, POST)
def buy(request: LeagueRequest, team_id: int, key: str) -> HttpResponse:
    team = team_in(request, team_id)
    upgrade = upgrade_or_404(request, key)
    require_coach(request.member, team)
    form = PurchaseForm(request.POST)
    # Cut short, or the address could be too long to redirect to.
    typed = {name: form.data[name][:100] for name in ChoiceForm.base_fields if name in form.data}
    as_typed = redirect(f"{request.league.url('shop_item', team.pk, key)}?{urlencode(typed)}")
    if "work_out" in request.POST or not form.is_valid():
        return as_typed
    order = form.cleaned_data
    try:
        buy_upgrade(**actor(request), team=team, upgrade=key, **order)
    except Forbidden:
        raise
    except Refused as refusal:
        messages.error(request, str(refusal))
        return as_typed
    if isinstance(upgrade, InventedUpgrade) and any(
        e.when == "purchase" for e in upgrade.invention.rules
    ):
        messages.info(request, request.league.acts.filter(by=request.member).latest("id").summary)
    return done(request, _receipt(upgrade, order), request.league.url("ground", team.pk))


def _receipt(upgrade: Upgrade, order: dict[str, Any]) -> str:
    if order["convert"]:
        return f"Converted the stand to {upgrade}."
    if order["quantity"] > 1:
        return f"Bought: {counted(order['quantity'], upgrade.name)}."
    return f"Bought: {upgrade}."
