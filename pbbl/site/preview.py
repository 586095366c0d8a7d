"""What a fixture's page shows before the match, to every reader alike."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from matches.inducement_plans import if_it_started_now
from matches.models import Fixture, Match
from matches.queries import listed_fixtures_of
from matches.services.starting import both_rosters
from pbbl.competition.queries import latest_table, stages_of
from pbbl.competition.stage_cards import kept_standings
from pbbl.leagues.access import LeagueRequest
from pbbl.leagues.kept_pages import KeptPage
from pbbl.rules.hooks import Reminder
from pbbl.rules.match import preview
from pbbl.rules.match.inducements import Shop
from pbbl.rules.match.line_ups import shop_of
from pbbl.rules.match.state import MatchState
from pbbl.rules.season.ratings import START
from pbbl.rules.season.table import FORM_LENGTH
from pbbl.rules.season.terms import in_words, points_in_words
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums import pitch, weather
from pbbl.rules.stadiums.ground import TRACKS
from pbbl.rules.stadiums.reminders import by_moment
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.stadiums.worth.figure import Change
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import Roster
from pbbl.rules.teams.skills import as_played
from pbbl.rules.weather_names import NAMES
from pbbl.site.circumstances import samples_of
from pbbl.site.statistics.ratings import latest_ratings
from pbbl.teams import models
from pbbl.teams.models import Team
from stadiums.drawing import draw
from stadiums.grounds import name_of

MEETINGS_SHOWN = 5


@dataclass(frozen=True)
class Contender:
    """One of the two teams."""

    side: Side
    team: Team
    roster: Roster
    team_value: int
    form: list[str]  # The latest last.
    place: int | None
    elo: int
    wins: int  # In their earlier meetings.
    squad: list[tuple[int, Player]]  # Each with the id of his row.
    to_watch: list[tuple[int, Player]]
    shop: Shop

    @property
    def missing(self) -> list[tuple[int, Player]]:
        return [(row_id, player) for row_id, player in self.squad if player.misses_next_game]


class PreviewPage(KeptPage):
    template_name = "matches/preview.html"

    def __init__(self, request: LeagueRequest, fixture: Fixture) -> None:
        super().__init__(request)
        self.fixture = fixture

    @cached_property
    def rosters(self) -> dict[Team, Roster]:
        return both_rosters(self.fixture)

    @cached_property
    def state(self) -> MatchState:
        return if_it_started_now(self.fixture, self.rosters, self.league.rules)

    @cached_property
    def venue(self) -> Venue:
        return self.state.venue

    @cached_property
    def terms(self) -> list[str]:
        terms = self.fixture.terms(self.league.rules).but(heals_at_the_start=False)
        return [*points_in_words(terms), *in_words(terms)]

    @cached_property
    def earlier(self) -> QuerySet[Match]:
        ruled_on = [Match.Status.ABANDONED, Match.Status.VOID]
        return self.fixture.matches.filter(status__in=ruled_on).defer("stored_snapshot")

    @cached_property
    def outcomes(self) -> list[str]:
        """How each earlier meeting ended for the team that is at home now."""
        met = self.fixture.home.team_results.filter(opponent=self.fixture.away, is_forfeit=False)
        return list(met.values_list("outcome", flat=True))

    @cached_property
    def draws(self) -> int:
        return self.outcomes.count("draw")

    @cached_property
    def meetings(self) -> QuerySet[Fixture]:
        teams = (self.fixture.home, self.fixture.away)
        played = listed_fixtures_of(self.league).filter(home__in=teams, away__in=teams)
        return played.filter(result__isnull=False).order_by("-result__at", "-id")[:MEETINGS_SHOWN]

    @cached_property
    def places(self) -> dict[int, int]:
        """By team, in the fixture's own table or else the league's, once anything is played."""
        stage = self.fixture.stage
        if not (stage and stage.has_a_table):
            main = stages_of(self.fixture.season).filter(competition__is_main=True)
            stage = latest_table(each for each in main if each.is_released)
        table = kept_standings(self.league, stage) if stage else []
        has_begun = any(row.played for row, _ in table)
        return {row.team: row.place for row, _ in table if has_begun}

    @cached_property
    def contenders(self) -> list[Contender]:
        ratings = latest_ratings(self.league, of="team")
        teams = (self.fixture.home, self.fixture.away)
        rows = models.Player.objects.filter(team__in=teams).values_list("team", "key", "id")
        row_ids = {(team, key): row_id for team, key, row_id in rows}
        found = []
        for side, team in zip(SIDES, teams, strict=True):
            roster = self.state.snapshot.team(side).roster
            latest = team.team_results.order_by("-result__at", "-id")[:FORM_LENGTH]
            squad = {
                each.id: (row_ids[team.pk, each.id], as_played(each, self.league.rules))
                for each in roster.squad
            }
            found.append(
                Contender(
                    side=side,
                    team=team,
                    roster=roster,
                    team_value=self.state.team_value(side),
                    form=list(latest.values_list("outcome", flat=True))[::-1],
                    place=self.places.get(team.pk),
                    elo=ratings.get(team.pk, START),
                    wins=self.outcomes.count("win" if side == "home" else "loss"),
                    squad=list(squad.values()),
                    to_watch=[squad[each.id] for each in preview.players_to_watch(roster)],
                    shop=shop_of(self.state, side),
                )
            )
        return found

    @cached_property
    def ground_name(self) -> str:
        return name_of(self.fixture.home)

    @cached_property
    def picture(self) -> SafeString | None:
        if not self.venue.is_a_home_ground:
            return None
        return draw(self.venue.home, self.fixture.home, self.venue.rules)

    @cached_property
    def to_expect(self) -> dict[str, list[Reminder]]:
        return by_moment(self.venue)

    @cached_property
    def effects(self) -> list[tuple[str, list[Change]]]:
        """What the ground changes, under a heading for whom."""
        changes = preview.effects_of_the_ground(self.state.snapshot, samples_of(self.league))
        headings = {
            "home": self.fixture.home.name,
            "away": self.fixture.away.name,
            None: "Both teams",
        }
        groups = (
            (name, [each for each in changes if each.figure.side == side])
            for side, name in headings.items()
        )
        return [(heading, group) for heading, group in groups if group]

    @cached_property
    def tracks(self) -> list[tuple[str, int, str]]:
        """Each of the pitch's tracks, with its level and any penalty that it gives."""
        worn = self.venue.ground.pitch
        biting = pitch.biting(worn, self.venue.rules)
        return [(track, worn.level(track), biting.get(track, "")) for track in TRACKS]

    @cached_property
    def gate(self) -> preview.LikelyGate:
        return preview.likely_gate(self.state)

    @cached_property
    def skies(self) -> list[tuple[str, str, float]]:
        """Each weather's name, its effect and its chance."""
        return [
            (NAMES[key], weather.effect(key, self.venue.rules), chance)
            for key, chance in weather.chances_at_kick_off(self.venue).items()
        ]
