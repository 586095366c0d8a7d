"""The quick report's page, and the match sheet as a PDF."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from matches.console import timeline
from matches.forms.quick import QuickReportForm
from matches.models import Fixture, Match
from matches.queries import fixtures_of
from matches.reports.match_sheet import match_sheet
from matches.services.permissions import require_part_in
from matches.services.reporting import NotTaken, report_match
from matches.services.starting import both_rosters, obstacle_to_starting, snapshot_of
from pbbl.core.digests import digest
from pbbl.core.views import posted, refusals_on
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.kept_files import kept_file
from pbbl.leagues.kept_pages import KeptPage, kept_value, render_kept
from pbbl.leagues.models import League
from pbbl.leagues.pages import actor
from pbbl.rules.match.events import Event, FinalWhistle, OnPaper
from pbbl.rules.match.referee import referee
from pbbl.rules.match.snapshot import Snapshot
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.teams.player import Player
from stadiums.queries import offers_lost_by_playing

OVER_ALREADY = "This match has had its final whistle already."


def _so_far(league: League, fixture: Fixture) -> tuple[Snapshot, list[Event], str]:
    """Returns the snapshot and log of the live match, or of the one that would start now.

    The third value is why it cannot start, or "".
    """
    if match := fixture.matches.filter(status=Match.Status.LIVE).first():
        return match.snapshot, match.log(), ""
    teams = both_rosters(fixture)
    snapshot = snapshot_of(fixture, teams, league.rules)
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


def _how_far_it_is_logged(fixture: Fixture) -> tuple[int, int] | None:
    """Returns the live match's id and sequence. Most taps leave the league's version as it is."""
    return fixture.matches.filter(status=Match.Status.LIVE).values_list("id", "sequence").first()


class QuickReportPage(KeptPage):
    template_name = "matches/quick.html"

    def __init__(self, request: LeagueRequest, fixture: Fixture) -> None:
        super().__init__(request)
        self.fixture = fixture
        self.sent = posted(request)

    @cached_property
    def so_far(self) -> tuple[Snapshot, list[Event], str]:
        return _so_far(self.league, self.fixture)

    @cached_property
    def live(self) -> MatchState:
        snapshot, log, _ = self.so_far
        return referee(snapshot, log)

    def obstacle(self) -> str:
        _, _, to_starting = self.so_far
        return to_starting or (OVER_ALREADY if self.live.ending else "")

    @cached_property
    def form(self) -> QuickReportForm:
        snapshot, log, _ = self.so_far
        return QuickReportForm(self.sent, _as_on_paper(snapshot, log), today=self.league.today())

    @cached_property
    def seen(self) -> int:
        _, log, _ = self.so_far
        return len(log)

    @cached_property
    def logged(self) -> SafeString:
        lines = (each for each in self.live.timeline if each.is_major and each.event)
        return timeline.drawn(((line, "") for line in lines), self.fixture)

    @cached_property
    def squads(self) -> dict[Side, list[Player]]:
        return {side: list(self.live.side(side).players.values()) for side in SIDES}

    @cached_property
    def offers_at_stake(self) -> object:
        return offers_lost_by_playing([self.fixture.home, self.fixture.away], self.league.rules)


@league_view(Access.MEMBER, FORM)
def quick_report(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    league = request.league
    fixture = get_object_or_404(fixtures_of(league), pk=fixture_id)
    require_part_in(request.member, fixture)
    back = league.url("match", fixture.pk)
    page = QuickReportPage(request, fixture)
    if request.method != "POST":
        how_far = digest(_how_far_it_is_logged(fixture))
        if obstacle := kept_value(league, f"quick-report-{fixture.pk}-{how_far}", page.obstacle):
            messages.error(request, obstacle)
            return redirect(back)
        blank = {"fixture": fixture, "is_blank": True, "how_far": how_far}
        return render_kept(request, page, blank)
    form = page.form
    if page.live.ending:
        form.errors.clear()  # They would come of adding the report to itself.
        form.add_error(None, "This match has been reported already. Check that report instead.")
    elif form.is_valid():
        with refusals_on(form):
            try:
                _report(request, fixture, form)
                return redirect(back)
            except NotTaken as refusal:
                form.add_errors_by_topic(refusal.reasons)
    return render_kept(request, page, {"fixture": fixture}, form=form)


@league_view(Access.READER)
def sheet(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    if fixture.status not in (Fixture.Status.OPEN, Fixture.Status.LIVE):
        return redirect(request.league.url("match", fixture.pk))
    logged = _how_far_it_is_logged(fixture)  # The sheet names what has been hired.
    return kept_file(
        request.league, request.path, lambda: _draw_sheet(request, fixture), version=logged
    )


def _draw_sheet(request: LeagueRequest, fixture: Fixture) -> HttpResponse:
    snapshot, log, _ = _so_far(request.league, fixture)
    form = QuickReportForm(None, _as_on_paper(snapshot, []), today=request.league.today())
    return match_sheet(request.league, fixture, referee(snapshot, log), form).response(
        f"match-sheet-{fixture.pk}.pdf"
    )
