"""A team's ground, and all the grounds side by side."""

from typing import Any

from django.core.paginator import Page
from django.db.models import Avg, QuerySet
from django.http import HttpResponse
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from matches.ground_records import record_of_the_ground
from matches.models import Result
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_pages import KeptPage, render_kept
from pbbl.leagues.models import Act
from pbbl.rules.hooks import Reminder
from pbbl.rules.stadiums import pitch
from pbbl.rules.stadiums.ground import (
    MOST_ON_A_TRACK,
    TRACKS,
    GroundStatus,
    PieceStatus,
    ground_status,
)
from pbbl.rules.stadiums.necromancers import necromancers_home
from pbbl.rules.stadiums.record import PieceRecord
from pbbl.rules.stadiums.reminders import by_moment
from pbbl.rules.stadiums.shop import obstacle_to_scrapping
from pbbl.rules.stadiums.upgrades.graveyard import NEW_NECROMANCER
from pbbl.rules.stadiums.venue import Venue
from pbbl.teams.models import Team
from pbbl.teams.views.frame import team_context, team_in
from stadiums import queries
from stadiums.drawing import draw
from stadiums.dues import dues_of
from stadiums.forms.shop import GroundNameForm
from stadiums.grounds import ground_of, name_of

GATES_SHOWN = 10
GROUNDS_A_PAGE = 16


class GroundPage(KeptPage):
    template_name = "site/ground.html"

    def __init__(self, request: LeagueRequest, team: Team) -> None:
        super().__init__(request)
        self.team = team
        self.rules = self.league.rules

    @cached_property
    def status(self) -> GroundStatus:
        return ground_status(ground_of(self.team), self.rules)

    @cached_property
    def picture(self) -> SafeString:
        return draw(self.status, self.team, self.rules)

    @cached_property
    def pieces(self) -> list[tuple[PieceStatus, str]]:
        return [(each, obstacle_to_scrapping(each, self.status)) for each in self.status.pieces]

    @cached_property
    def to_expect(self) -> dict[str, list[Reminder]]:
        return by_moment(Venue(self.rules, self.status))

    @cached_property
    def tracks(self) -> list[tuple[str, int, str, bool]]:
        worn = self.status.pitch
        biting = pitch.biting(worn, self.rules)
        return [(each, worn.level(each), pitch.penalty_of(each), each in biting) for each in TRACKS]

    @cached_property
    def gates(self) -> QuerySet[Result]:
        at_home = Result.objects.filter(fixture__home=self.team, seats__isnull=False)
        return at_home.select_related("fixture__away").order_by("-at", "-id")[:GATES_SHOWN]

    @cached_property
    def record(self) -> list[PieceRecord]:
        return record_of_the_ground(self.team, self.rules)

    @cached_property
    def history(self) -> list[tuple[Act, list[str]]]:
        return queries.history(self.team, self.rules)


@league_view(Access.READER)
def ground(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    page = GroundPage(request, team)
    personal = team_context(request, team) | {
        "name": name_of(team),
        "name_form": GroundNameForm(initial={"name": name_of(team)}),
        "track_steps": range(1, MOST_ON_A_TRACK + 1),
        "owing": queries.owing(team, dues_of(team, request.league.rules)),
        "necromancers_home": necromancers_home(team.race, page.status),
        "new_necromancer": NEW_NECROMANCER,
    }
    return render_kept(request, page, personal)


class GroundsPage(KeptPage):
    template_name = "site/grounds.html"

    @cached_property
    def page(self) -> Page[Any]:
        """Each team with its ground's status, the largest ground first."""
        teams = self.league.teams.filter(is_retired=False).select_related("home_ground")
        rules = self.league.rules
        grounds = [(team, ground_status(ground_of(team), rules)) for team in teams.order_by("name")]
        grounds.sort(key=lambda each: (-each[1].seats, -each[1].worth))
        return self.paginate(grounds, GROUNDS_A_PAGE)

    @cached_property
    def cards(self) -> list[dict[str, object]]:
        at_home = Result.objects.filter(fixture__season__league=self.league, seats__isnull=False)
        gates = dict(at_home.values_list("fixture__home").annotate(Avg("gate")))
        return [
            {
                "team": team,
                "name": name_of(team),
                "status": status,
                "picture": draw(status, team, self.league.rules),
                "gate": round(gates.get(team.pk, 0)),
            }
            for team, status in self.page
        ]


@league_view(Access.READER)
def grounds(request: LeagueRequest) -> HttpResponse:
    return render_kept(request, GroundsPage(request))
