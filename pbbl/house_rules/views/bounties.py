"""The board of who is wanted, and who collected."""

from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render

from pbbl.core.views import done, page_of, posted, refusals_on
from pbbl.house_rules.forms.office import BountyForm
from pbbl.house_rules.models import Bounty
from pbbl.house_rules.services.bounties import stake_bounty
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.house.bounties import how_it_is_earned

ENDED_A_PAGE = 30


@league_view(Access.READER, FORM)
def board(request: LeagueRequest) -> HttpResponse:
    league = request.league
    form = None
    if request.method == "POST" or (request.member and league.rules.bounties != "off"):
        who = actor(request)
        form = BountyForm(posted(request), member=who["by"], initial=request.GET.dict())
        if form.is_valid():
            with refusals_on(form):
                stake_bounty(**who, **form.arguments())
                return done(request, "The bounty is staked.", request.path)
    stakes = Bounty.objects.filter(season__league=league).select_related(
        "player__team", "backer", "paid_to", "season"
    )
    still_open = stakes.filter(status=Bounty.Status.OPEN).order_by("player", "id")
    by_player = [
        (player, list(own)) for player, own in groupby(still_open, lambda each: each.player)
    ]
    wanted = [(player, sum(each.amount for each in own), own) for player, own in by_player]
    ended = stakes.exclude(status=Bounty.Status.OPEN).order_by("-id")
    context = {
        "form": form,
        "terms": how_it_is_earned(league.rules),
        "wanted": sorted(wanted, key=lambda each: -each[1]),
        "page": page_of(request, ended, ENDED_A_PAGE),
    }
    return render(
        request, "house_rules/bounties.html", context, status=422 if form and form.errors else 200
    )
