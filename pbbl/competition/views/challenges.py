"""The pages for making and answering challenges."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from pbbl.competition.forms.changes import ChallengeForm
from pbbl.competition.models import Challenge
from pbbl.competition.queries import open_play_in
from pbbl.competition.services import challenges
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor


@league_view(Access.MEMBER, FORM)
def page(request: LeagueRequest) -> HttpResponse:
    league = request.league
    member = actor(request)["by"]
    season = league.current_season()
    teams = league.teams.filter(is_retired=False).order_by("name")
    own = teams.filter(coach=member)
    open_play = list(open_play_in(season))
    is_open = bool(open_play)
    form = ChallengeForm(
        posted(request),
        open_play=open_play,
        may_waive=member.is_commissioner,
        initial={"challenger": own.first(), "is_friendly": not is_open},
        challenger=teams if member.is_commissioner else own,
        opponent=teams,
    )
    if form.is_valid():
        with refusals_on(form):
            challenges.challenge(**actor(request), **form.arguments())
            return done(request, "Challenge sent.", request.path)
    offers = season.challenges.select_related("challenger", "opponent", "stage__competition")
    waiting = [
        (offer, offer.opponent.is_run_by(member), offer.challenger.is_run_by(member))
        for offer in offers.order_by("id")
    ]
    context = {"season": season, "waiting": waiting, "is_open": is_open}
    return render_form(request, "competition/challenges.html", form, **context)


@league_view(Access.MEMBER, POST)
def answer(request: LeagueRequest, challenge_id: int) -> HttpResponse:
    league = request.league
    offer = get_object_or_404(Challenge, pk=challenge_id, season__league=league)
    if "drop" in request.POST:
        challenges.drop_challenge(**actor(request), offer=offer)
        return done(request, "The challenge is off.", league.url("challenges"))
    fixture = challenges.accept_challenge(**actor(request), offer=offer)
    return done(request, "The match is on.", league.url("match", fixture.pk))
