"""Offering, accepting and calling off a match's time, and the commissioner's view of them all."""

from django.db.models import F, Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from matches.arranging import (
    Arrangement,
    arrangement_of,
    arrangements_of,
    team_that_offers,
    usual_nights,
)
from matches.forms.arranging import DropOffersForm, NudgeForm, OfferForm
from matches.models import ArrangingStep, Fixture, MatchTime
from matches.queries import IN_ORDER, fixtures_of
from matches.services import arranging
from matches.services.permissions import require_part_in
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.reposting import previous_page
from pbbl.core.views import cleaned, done, page_of, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.forms import ClubNightForm
from pbbl.leagues.models import Season
from pbbl.leagues.pages import actor
from pbbl.leagues.services.office import set_club_night

FIXTURES_A_PAGE = 32


def _own_fixture(request: LeagueRequest, fixture_id: int) -> Fixture:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    require_part_in(request.member, fixture)
    return fixture


def _how_it_stands(request: LeagueRequest, fixture: Fixture) -> HttpResponse:
    """Leads back to the fixture, with the latest that was done about its time."""
    latest = fixture.arranging_steps.latest("id")
    return done(request, latest.text, request.league.url("match", fixture.pk))


@league_view(Access.MEMBER, FORM)
def offer(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    league = request.league
    fixture = _own_fixture(request, fixture_id)
    arrangement = arrangement_of(fixture, league)
    last_named = arrangement.agreed or next(iter(arrangement.offers), None)
    form = OfferForm(
        posted(request),
        suggested=usual_nights(league, fixture.due_on),
        place=last_named.place if last_named else league.usual_place,
    )
    if form.is_valid():
        with refusals_on(form):
            arranging.offer_times(**actor(request), fixture=fixture, **form.cleaned_data)
            return _how_it_stands(request, fixture)
    return render_form(
        request,
        "matches/times/offer.html",
        form,
        fixture=fixture,
        arrangement=arrangement,
        offering_team=team_that_offers(fixture, request.member),
    )


def _time_of(request: LeagueRequest, fixture_id: int, time_id: int) -> MatchTime:
    return get_object_or_404(_own_fixture(request, fixture_id).times, pk=time_id)


@league_view(Access.MEMBER, POST)
def accept(request: LeagueRequest, fixture_id: int, time_id: int) -> HttpResponse:
    time = _time_of(request, fixture_id, time_id)
    arranging.accept_time(**actor(request), time=time)
    return _how_it_stands(request, time.fixture)


@league_view(Access.MEMBER, POST)
def drop(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = _own_fixture(request, fixture_id)
    sent = cleaned(DropOffersForm(request.POST))
    team = fixture.team(sent["side"])
    arranging.drop_offers(**actor(request), fixture=fixture, team=team, seen=sent["seen"])
    return _how_it_stands(request, fixture)


@league_view(Access.MEMBER, POST)
def call_off(request: LeagueRequest, fixture_id: int, time_id: int) -> HttpResponse:
    time = _time_of(request, fixture_id, time_id)
    if time.status == MatchTime.Status.AGREED and not is_confirmed(request):
        question = f"Call off {request.league.time_in_words(time.starts_at)}?"
        loss = f"The other coach is told. {time.fixture} must still be played, at another time."
        return ask_first(request, question, [loss], button="Call it off")
    arranging.call_off_time(**actor(request), time=time)
    return _how_it_stands(request, time.fixture)


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def overview(request: LeagueRequest) -> HttpResponse:
    league = request.league
    form = ClubNightForm(posted(request), initial=vars(league))
    if form.is_valid():
        set_club_night(**actor(request), **form.cleaned_data)
        return done(request, "Saved. It is suggested for every match.", request.path, form)
    to_play = (
        fixtures_of(league)
        .filter(status=Fixture.Status.OPEN, season__status=Season.Status.RUNNING)
        .select_related("home__coach", "away__coach")
        .prefetch_related(Prefetch("arranging_steps", ArrangingStep.objects.order_by("-id")))
        .order_by(F("due_on").asc(nulls_last=True), *IN_ORDER)
    )
    page = page_of(request, to_play, FIXTURES_A_PAGE)
    groups: dict[str, list[Arrangement]] = {}
    for arrangement in arrangements_of(list(page), league):
        fixture = arrangement.fixture
        groups.setdefault(fixture.when or fixture.billing, []).append(arrangement)
    return render_form(
        request, "matches/times/overview.html", form, page=page, groups=groups.items()
    )


@league_view(Access.COMMISSIONER, POST)
def nudge(request: LeagueRequest) -> HttpResponse:
    sent = cleaned(NudgeForm(request.POST, fixtures=fixtures_of(request.league)))
    arranging.nudge_coaches(**actor(request), fixtures=list(sent["fixtures"]))
    return done(request, "They have been nudged.", previous_page(request))
