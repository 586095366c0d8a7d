"""The list of teams, and a team's own page."""

from typing import Any

from django.core.paginator import Page
from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import cached_property
from django.utils.text import slugify

from matches.models import Competition, Fixture
from matches.queries import IN_ORDER, involving, listed_fixtures_of
from pbbl.competition.pages import CompetitionChoicePage
from pbbl.competition.queries import MAIN_FIRST, released_competitions, season_to_show
from pbbl.core.reposting import previous_page
from pbbl.core.views import done
from pbbl.documents.sheets.writing import Rows
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.kept_files import kept_file
from pbbl.leagues.kept_pages import DownloadablePage, KeptPage, render_kept
from pbbl.leagues.models import Season
from pbbl.leagues.pages import actor
from pbbl.rules.stadiums.ground import ground_status, value_in_team
from pbbl.rules.stadiums.necromancers import has_necromancer
from pbbl.rules.teams.improvements import free_skills_left
from pbbl.rules.teams.roster import Roster, assets_of, treasury_in_value, value_items
from pbbl.rules.teams.skills import as_played
from pbbl.site.roster_sheet import roster_sheet
from pbbl.site.undo import player_improved_by, undo_change
from pbbl.teams import rosters, trophies
from pbbl.teams.models import Team
from pbbl.teams.transfer.export import roster_rows
from pbbl.teams.views.frame import team_context, team_in
from stadiums.grounds import ground_of
from stadiums.team_values import team_value_of

TEAMS_A_PAGE = 32


class TeamsPage(KeptPage):
    template_name = "site/teams.html"

    @cached_property
    def page(self) -> Page[Team]:
        teams = self.league.teams.defer("story").select_related("coach", "home_ground")
        return self.paginate(teams.order_by("is_retired", "name"), TEAMS_A_PAGE)

    @cached_property
    def cards(self) -> list[tuple[Team, int, int]]:
        """Each active team with its value and its ground's seats."""
        rules = self.league.rules
        return [
            (team, team_value_of(team, rules), ground_status(ground_of(team), rules).seats)
            for team in self.page
            if not team.is_retired
        ]

    @cached_property
    def retired(self) -> list[Team]:
        return [team for team in self.page if team.is_retired]


@league_view(Access.READER)
def teams(request: LeagueRequest) -> HttpResponse:
    return render_kept(request, TeamsPage(request))


@league_view(Access.MEMBER)
def my_team(request: LeagueRequest) -> HttpResponse:
    league = request.league
    own = list(league.teams.filter(coach=request.member, is_retired=False).order_by("name"))
    if len(own) > 1:
        return render(request, "site/my_teams.html", {"teams": own, "is_own_team": True})
    return redirect(league.url("team", own[0].pk) if own else league.url("new_team"))


class TeamPage(CompetitionChoicePage, DownloadablePage):
    template_name = "site/team.html"

    def __init__(self, request: LeagueRequest, team_id: int) -> None:
        super().__init__(request)
        self.team_id = team_id

    @cached_property
    def team(self) -> Team:
        return get_object_or_404(self.league.teams.select_related("coach"), pk=self.team_id)

    @cached_property
    def roster_and_row_ids(self) -> tuple[Roster, dict[Any, int]]:
        return rosters.roster_with_ids(self.team)

    @cached_property
    def roster(self) -> Roster:
        """The roster with each player's skills as this league plays them."""
        stored, _ = self.roster_and_row_ids
        players = tuple(as_played(each, self.league.rules) for each in stored.players)
        return stored.but(players=players)

    @cached_property
    def squad(self) -> list[tuple[int, Any]]:
        """Each player with the id of his row, journeymen last."""
        _, row_ids = self.roster_and_row_ids
        journeymen = [each for each in self.roster.players if each.status == "journeyman"]
        return [(row_ids[each.id], each) for each in self.roster.squad + journeymen]

    @cached_property
    def former(self) -> list[tuple[int, Any]]:
        _, row_ids = self.roster_and_row_ids
        return [(row_ids[each.id], each) for each in self.roster.players if not each.is_with_team]

    @cached_property
    def skills(self) -> list[str]:
        return sorted({skill for _, player in self.squad for skill in player.skills})

    @cached_property
    def assets(self) -> list[tuple[object, int]]:
        kinds = assets_of(self.team.race)
        return [(kind, self.roster.count(key)) for key, kind in kinds.items() if kind.most]

    @cached_property
    def has_necromancer(self) -> bool:
        status = ground_status(ground_of(self.team), self.league.rules)
        return has_necromancer(self.team.race, status)

    @cached_property
    def value_items(self) -> object:
        stored, _ = self.roster_and_row_ids
        rules = self.league.rules
        return value_items(
            stored,
            upgrades=value_in_team(ground_of(self.team), rules),
            treasury=treasury_in_value(self.team.treasury, rules),
        )

    @cached_property
    def wins(self) -> list[trophies.Win]:
        return [win for win in trophies.wins_in(self.league) if win.team == self.team]

    @cached_property
    def titles(self) -> QuerySet[Competition]:
        won = released_competitions(self.league).filter(champion=self.team_id)
        return won.order_by("-season__number", *MAIN_FIRST)

    @cached_property
    def has_free_skills(self) -> bool:
        return bool(free_skills_left(self.roster, self.league.rules))

    @cached_property
    def team_value(self) -> int:
        return team_value_of(self.team, self.league.rules)

    @cached_property
    def season(self) -> Season:
        return season_to_show(self.league)

    def season_of_the_choices(self) -> Season:
        return self.season

    @cached_property
    def fixtures(self) -> QuerySet[Fixture]:
        own = listed_fixtures_of(self.league).filter(involving(self.team), season=self.season)
        if self.chosen_competition:
            own = own.filter(stage__competition=self.chosen_competition)
        return own.order_by(F("result__at").asc(nulls_last=True), *IN_ORDER)

    def download_name(self) -> str:
        return self.team.name

    def download_rows(self) -> Rows:
        return roster_rows(self.team, rosters.roster_of(self.team), team_value=self.team_value)


@league_view(Access.READER)
def team(request: LeagueRequest, team_id: int) -> HttpResponse:
    page = TeamPage(request, team_id)
    personal = team_context(request, page.team) if request.member else {}
    return render_kept(request, page, personal=personal)


@league_view(Access.READER)
def sheet(request: LeagueRequest, team_id: int) -> HttpResponse:
    def draw() -> HttpResponse:
        team = team_in(request, team_id)
        return roster_sheet(request.league, team).response(f"{slugify(team.name) or 'roster'}.pdf")

    return kept_file(request.league, request.path, draw)


@league_view(Access.MEMBER, POST)
def undo(request: LeagueRequest, team_id: int, change_id: int) -> HttpResponse:
    change = get_object_or_404(team_in(request, team_id).changes, pk=change_id)
    undo_change(**actor(request), change=change)
    if player := player_improved_by(change):
        then = request.league.url("improve", player.pk)  # His dice wait for another choice.
    elif "Referer" in request.headers:
        then = previous_page(request)
    else:
        then = request.league.url("team", team_id)
    return done(request, f"Undone. {change.act}", then)
