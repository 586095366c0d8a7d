"""What the page of a played fixture shows to every reader alike."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from matches.console import timeline
from matches.models import Comment, Fixture, Revision, Story
from matches.reports import sharing
from pbbl.leagues.access import LeagueRequest
from pbbl.leagues.addresses import public_origin
from pbbl.leagues.kept_pages import KeptPage
from pbbl.rules.match.settlement import Performance, Settlement
from pbbl.rules.match.timeline import Attempt, Line
from pbbl.rules.report.angles import scores_in_order
from pbbl.rules.report.stars import star_of
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums.effects import fold
from pbbl.rules.stadiums.ground import ground_status
from pbbl.teams.models import Player, Team
from stadiums.drawing import draw
from stadiums.grounds import name_of

_ON_THE_LINE = ("touchdown", "field_goal", "new_half")


class ReportPage(KeptPage):
    template_name = "matches/report.html"

    def __init__(self, request: LeagueRequest, fixture: Fixture) -> None:
        super().__init__(request)
        self.fixture = fixture
        self.url = public_origin(request) + self.league.url("match", fixture.pk)

    @cached_property
    def revision(self) -> Revision | None:
        revisions = Revision.objects.select_related("match__started_by", "act")
        light = revisions.defer("stored_settlement", "credits", "match__stored_snapshot")
        return light.filter(pk=self.fixture.result.revision_id or 0).first()

    @cached_property
    def settlement(self) -> Settlement | None:
        return self.revision.settlement if self.revision else None

    def _written_since(self) -> datetime:
        """What is older than this match was written of one that has been voided."""
        return self.revision.match.started_by.at if self.revision else self.fixture.result.at

    @cached_property
    def told(self) -> list[Story]:
        stories = self.fixture.stories.filter(at__gte=self._written_since())
        return list(stories.select_related("by", "team").order_by("id"))

    @cached_property
    def stories(self) -> list[tuple[Side, Team, Story | None]]:
        by_team = {story.team_id: story for story in self.told}
        teams = ((side, self.fixture.team(side)) for side in SIDES)
        return [(side, team, by_team.get(team.pk)) for side, team in teams]

    @cached_property
    def comments(self) -> QuerySet[Comment]:
        comments = self.fixture.comments.filter(at__gte=self._written_since())
        return comments.select_related("by").order_by("id")

    @cached_property
    def markdown(self) -> str:
        return sharing.as_markdown(self.fixture.result, self.told, self.url)

    @cached_property
    def bbcode(self) -> str:
        return sharing.as_bbcode(self.fixture.result, self.told, self.url)

    @cached_property
    def timeline(self) -> SafeString:
        story = self.settlement.story if self.settlement else []
        return timeline.drawn(((line, "") for line in story), self.fixture)

    @cached_property
    def score_line(self) -> list[Line]:
        """Each score and each break, in order. Paper has no order, and so gives none."""
        if not (self.settlement and scores_in_order(self.settlement)):
            return []
        return [line for line in self.settlement.story if line.score and line.kind in _ON_THE_LINE]

    @cached_property
    def star(self) -> tuple[Team, Performance, Player | None] | None:
        """The star of the match with his team, and his row unless he was hired for the day."""
        found = star_of(self.settlement) if self.settlement else None
        if found is None:
            return None
        side, performance = found
        team = self.fixture.team(side)
        return team, performance, team.players.filter(key=performance.player).first()

    @cached_property
    def ground_name(self) -> str:
        return name_of(self.fixture.home)

    @cached_property
    def picture(self) -> SafeString | None:
        if not (self.revision and self.settlement):
            return None
        snapshot = self.revision.match.snapshot
        if not snapshot.venue.is_a_home_ground:
            return None
        ruined = fold(snapshot.home.ground, self.settlement.home.repairs)
        ground = ground_status(ruined, snapshot.rules)
        return draw(ground, self.fixture.home, snapshot.rules, edges=self.settlement.edges or None)

    @cached_property
    def kicks(self) -> list[tuple[Attempt, str]]:
        if self.settlement is None:
            return []
        names = {
            (side, each.player): each.name
            for side in SIDES
            for each in self.settlement.side(side).performances
        }
        drawn = (each for each in self.settlement.attempts if each.kick)
        return [(each, names[each.side, each.player]) for each in drawn]
