"""Buying an upgrade, and its picture in the shop."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control

from pbbl.core.refusals import Forbidden, Refused
from pbbl.core.views import done
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.kept_files import A_DAY
from pbbl.leagues.pages import actor
from pbbl.rules.stadiums.ground import Ground, Piece, ground_status
from pbbl.rules.stadiums.inventions import InventedUpgrade
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.words import counted
from pbbl.teams.permissions import require_coach
from pbbl.teams.views.frame import team_in
from stadiums.drawing import draw
from stadiums.forms.shop import ChoiceForm, PurchaseForm
from stadiums.services.purchases import buy_upgrade


def upgrade_or_404(request: LeagueRequest, key: str) -> Upgrade:
    if upgrade := request.league.rules.catalogue.get(key):
        return upgrade
    raise Http404


@league_view(Access.READER)
def picture(request: LeagueRequest, team_id: int, key: str) -> HttpResponse:
    """Draws the upgrade on a bare field, in the team's colours."""
    rules = request.league.rules
    upgrade = upgrade_or_404(request, key)
    keys = filter(None, [key, upgrade.stands_on])
    alone = Ground(tuple(Piece(number, each) for number, each in enumerate(keys, start=1)))
    team = team_in(request, team_id)
    drawn = draw(ground_status(alone, rules), team, rules, new_pieces=[1], is_close_up=True)
    response = HttpResponse(drawn, content_type="image/svg+xml")
    patch_cache_control(response, private=True, max_age=A_DAY)
    return response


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
