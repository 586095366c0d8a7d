"""The quick report's page, and the match sheet as a PDF."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from matches.console import timeline
from matches.forms.quick import QuickReportForm
from matches.models import Fixture, Match
from matches.queries import fixtures_of
from matches.reports.match_sheet import match_sheet
from matches.services.permissions import require_part_in
from matches.services.reporting import NotTaken, report_match
from matches.services.starting import obstacle_to_starting, snapshot_of
from pbbl.core.views import posted, refusals_on, render_form
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.kept_files import kept_file
from pbbl.leagues.pages import actor
from pbbl.rules.match.events import Event, FinalWhistle, OnPaper
from pbbl.rules.match.referee import referee
from pbbl.rules.match.snapshot import Snapshot
from pbbl.rules.match.state import MatchState
from pbbl.teams.rosters import roster_of
from stadiums.queries import offers_lost_by_playing


def _so_far(request: LeagueRequest, fixture: Fixture) -> tuple[Snapshot, list[Event], str]:
    """Returns the snapshot and log of the live match, or of the one that would start now.

    The third value is why it cannot start, or "".
    """
    if match := fixture.matches.filter(status=Match.Status.LIVE).first():
        return match.snapshot, match.log(), ""
    teams = {team: roster_of(team) for team in (fixture.home, fixture.away)}
    snapshot = snapshot_of(fixture, teams, request.league.rules)
    return snapshot, [], obstacle_to_starting(fixture, teams)


def _as_on_paper(snapshot: Snapshot, log: list[Event]) -> MatchState:
    return referee(snapshot, [*log, Event("paper", OnPaper()), Event("end", FinalWhistle())])


def _report(request: LeagueRequest, fixture: Fixture, form: QuickReportForm) -> None:
    match = report_match(
        **actor(request),
        fixture=fixture,
        seen=form.cleaned_data["seen"],
        deeds=form.deeds,
        whistle=form.whistle(),
        stated=form.stated(),
        played_on=form.cleaned_data["played_on"],
    )
    if labels := form.not_needed(referee(match.snapshot, match.log())):
        text = f"Not needed, as no roll or choice could change the outcome: {'; '.join(labels)}."
        messages.info(request, text)


@league_view(Access.MEMBER, FORM)
def quick_report(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    require_part_in(request.member, fixture)
    page = request.league.url("match", fixture.pk)
    snapshot, log, obstacle = _so_far(request, fixture)
    live = referee(snapshot, log)
    if request.method != "POST" and (obstacle or live.ending):
        messages.error(request, obstacle or "This match has had its final whistle already.")
        return redirect(page)
    form = QuickReportForm(
        posted(request), _as_on_paper(snapshot, log), today=request.league.today()
    )
    if form.is_bound and live.ending:
        form.errors.clear()  # They would come of adding the report to itself.
        form.add_error(None, "This match has been reported already. Check that report instead.")
    elif form.is_valid():
        with refusals_on(form):
            try:
                _report(request, fixture, form)
                return redirect(page)
            except NotTaken as refusal:
                form.add_errors_by_topic(refusal.reasons)
    return render_form(
        request,
        "matches/quick.html",
        form,
        fixture=fixture,
        offers_at_stake=offers_lost_by_playing([fixture.home, fixture.away], request.league.rules),
        seen=len(log),
        logged=timeline.drawn(((e, "") for e in live.timeline if e.is_major and e.event), fixture),
        squads={"home": live.home.players.values(), "away": live.away.players.values()},
    )


@league_view(Access.READER)
def sheet(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    if fixture.status not in (Fixture.Status.OPEN, Fixture.Status.LIVE):
        return redirect(request.league.url("match", fixture.pk))
    # Most taps leave the league's version as it is, and the sheet names what they hired.
    logged = fixture.matches.filter(status=Match.Status.LIVE).values_list("id", "sequence").first()
    return kept_file(
        request.league, request.path, lambda: _draw_sheet(request, fixture), version=logged
    )


def _draw_sheet(request: LeagueRequest, fixture: Fixture) -> HttpResponse:
    snapshot, log, _ = _so_far(request, fixture)
    form = QuickReportForm(None, _as_on_paper(snapshot, []), today=request.league.today())
    return match_sheet(request.league, fixture, referee(snapshot, log), form).response(
        f"match-sheet-{fixture.pk}.pdf"
    )
