"""A team's ground, and all the grounds side by side."""

from typing import Any

from django.core.paginator import Page
from django.db.models import Avg
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property

from matches.ground_records import record_of_the_ground
from matches.models import Result
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_pages import KeptPage, render_kept
from pbbl.rules.stadiums import pitch
from pbbl.rules.stadiums.ground import MOST_ON_A_TRACK, TRACKS, ground_status
from pbbl.rules.stadiums.necromancers import necromancers_home
from pbbl.rules.stadiums.reminders import by_moment
from pbbl.rules.stadiums.shop import obstacle_to_scrapping
from pbbl.rules.stadiums.upgrades.graveyard import NEW_NECROMANCER
from pbbl.rules.stadiums.venue import Venue
from pbbl.teams.views.frame import team_context, team_in
from stadiums import queries
from stadiums.drawing import draw
from stadiums.dues import dues_of
from stadiums.forms.shop import GroundNameForm
from stadiums.grounds import ground_of, name_of

GATES_SHOWN = 10
GROUNDS_A_PAGE = 16


@league_view(Access.READER)
def ground(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    rules = request.league.rules
    status = ground_status(ground_of(team), rules)
    at_home = Result.objects.filter(fixture__home=team, seats__isnull=False)
    biting = pitch.biting(status.pitch, rules)
    context = team_context(request, team) | {
        "name": name_of(team),
        "name_form": GroundNameForm(initial={"name": name_of(team)}),
        "status": status,
        "picture": draw(status, team, rules),
        "pieces": [(each, obstacle_to_scrapping(each, status)) for each in status.pieces],
        "to_expect": by_moment(Venue(rules, status)),
        "tracks": [
            (track, status.pitch.level(track), pitch.penalty_of(track), track in biting)
            for track in TRACKS
        ],
        "track_steps": range(1, MOST_ON_A_TRACK + 1),
        "gates": at_home.select_related("fixture__away").order_by("-at", "-id")[:GATES_SHOWN],
        "owing": queries.owing(team, dues_of(team, rules)),
        "record": record_of_the_ground(team, rules),
        "history": queries.history(team, rules),
        "necromancers_home": necromancers_home(team.race, status),
        "new_necromancer": NEW_NECROMANCER,
    }
    return render(request, "site/ground.html", context)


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
