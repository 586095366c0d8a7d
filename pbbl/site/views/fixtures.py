"""A fixture's one address: a preview, then the console, then the report."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from matches.arranging import arrangement_of, clashes_in, team_that_offers
from matches.inducement_plans import may_plan_for, planned_by
from matches.models import Fixture
from matches.queries import fixtures_of, unanswered_before
from matches.services.starting import obstacle_to_starting
from matches.views.console import live_match, render_console
from matches.views.reports import render_report
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.addresses import public_origin
from pbbl.leagues.kept_pages import kept_value, render_kept
from pbbl.leagues.models import Season
from pbbl.rules.match.inducements import CheckedPlan
from pbbl.rules.match.line_ups import shop_of
from pbbl.rules.sides import SIDES, Side
from pbbl.site.preview import PreviewPage
from pbbl.teams.todo import tasks_between_matches
from stadiums.queries import offers_lost_by_playing


@league_view(Access.READER)
def match(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixtures = fixtures_of(request.league).select_related("home__coach", "away__coach")
    fixture = get_object_or_404(fixtures, pk=fixture_id)
    if fixture.status == Fixture.Status.LIVE:
        live = live_match(request, fixture.pk)  # None if it has ended this moment.
        return render_console(request, live) if live else redirect(request.path)
    if fixture.status == Fixture.Status.PLAYED:
        return render_report(request, fixture)
    page = PreviewPage(request, fixture)
    return render_kept(request, page, personal=_for_the_reader(request, page))


def _for_the_reader(request: LeagueRequest, page: PreviewPage) -> dict[str, Any]:
    league = request.league
    member = request.member
    fixture = page.fixture
    teams = (fixture.home, fixture.away)
    is_open = fixture.status == Fixture.Status.OPEN
    obstacle = kept_value(
        league,
        f"obstacle-to-{fixture.pk}",
        lambda: obstacle_to_starting(fixture, page.rosters),
    )
    starts = league.time_in_words(fixture.agreed_time) if fixture.agreed_time else ""
    context: dict[str, Any] = {
        "fixture": fixture,
        "url": public_origin(request) + request.path,
        "summary": ". ".join(filter(None, [fixture.occasion, starts])),
        "obstacle": obstacle,
        "takes_part": fixture.is_run_by(member),
    }
    if member and is_open and fixture.season.status == Season.Status.RUNNING:
        context["arrangement"] = arrangement_of(fixture, league)
        context["clashes"] = clashes_in(context["arrangement"])
        context["offering_team"] = team_that_offers(fixture, member)
        context["coaches"] = list(dict.fromkeys(team.coach for team in teams))
        own_sides = (side for side in SIDES if may_plan_for(member, fixture.team(side)))
        context["plans"] = [plan for side in own_sides if (plan := _plan(page, side))]
    if context["takes_part"] and obstacle and is_open:
        context["unanswered"] = unanswered_before(fixture)
        own = [team for team in teams if team.is_run_by(member)]
        context["tasks"] = tasks_between_matches(league, own)
    elif context["takes_part"]:
        context["offers_at_stake"] = offers_lost_by_playing(teams, league.rules)
    return context


def _plan(page: PreviewPage, side: Side) -> tuple[Side, CheckedPlan | None] | None:
    """Returns that side with its plan, if it has one or could hire anything."""
    fixture = page.fixture
    name = f"shop-of-{fixture.pk}-{side}"
    shop = kept_value(page.league, name, lambda: shop_of(page.state, side))
    if basket := planned_by(fixture.team(side), fixture):
        return side, shop.check(basket)
    return (side, None) if shop.budget and shop.budget >= shop.lowest_price else None
