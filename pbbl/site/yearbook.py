"""The parts of a season's review that are drawn: the table's course, and how the grounds grew."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Max, Min
from django.utils.safestring import SafeString

from matches.models import Match, Stage
from pbbl.competition.standings import Standings, course_of
from pbbl.leagues.models import League, Season
from pbbl.rules.stadiums.effects import GroundEffect, fold
from pbbl.rules.stadiums.ground import Ground, GroundStatus, ground_status
from pbbl.rules.values import from_json
from pbbl.teams import journal
from pbbl.teams.models import Team
from stadiums import grounds
from stadiums.drawing import draw

GROUNDS_SHOWN = 4
# The chart, in the units of its SVG.
STEP_DOWN = 10
WIDTH = 100


@dataclass(frozen=True)
class Course:
    team: Team
    places: list[int]
    points: str  # Of its line.


def courses(league: League, stage: Stage, division: Standings) -> list[Course]:
    """Returns each team's line, in their final order, or none if there was only one step."""
    places = course_of(stage, [row for row, _ in division], league.rules)
    steps = len(places[division[0][0].team])
    if steps < 2:
        return []

    def points(its_places: list[int]) -> str:
        spots = ((WIDTH * n / (steps - 1), STEP_DOWN * (e - 0.5)) for n, e in enumerate(its_places))
        return " ".join(f"{x:.1f},{y:.0f}" for x, y in spots)

    return [Course(team, places[team.pk], points(places[team.pk])) for _, team in division]


@dataclass(frozen=True)
class Growth:
    team: Team
    before: GroundStatus
    after: GroundStatus
    league: League

    @property
    def built(self) -> list[str]:
        old = {(each.piece.number, each.name) for each in self.before.pieces}
        return [e.name for e in self.after.pieces if (e.piece.number, e.name) not in old]

    @property
    def pictures(self) -> list[SafeString]:
        return [draw(each, self.team, self.league.rules) for each in (self.before, self.after)]


def growth_in(season: Season, league: League, teams: dict[int, Team]) -> list[Growth]:
    """Returns the grounds that gained most in worth, from the last close to this season's."""
    started = Match.objects.filter(fixture__season=season).aggregate(
        first=Min("started_by"), last=Max("started_by")
    )
    if started["first"] is None or not league.rules.stadiums:
        return []
    closes = list(league.acts.filter(kind="close_season").values_list("id", flat=True))
    opening = max((act for act in closes if act < started["first"]), default=0)
    closing = min((act for act in closes if act > started["last"]), default=started["last"])
    rows = journal.in_force(grounds.BOOK).filter(
        change__team__league=league,
        change__act__lt=closing,
        effect__type__in=["built", "removed", "surveyed", "reopened"],
    )
    histories: dict[int, list[tuple[int, GroundEffect]]] = defaultdict(list)
    for team, act, effect in rows.values_list("change__team", "change__act", "effect"):
        [read] = from_json(list[GroundEffect], [effect])
        histories[team].append((act, read))

    catalogue = league.rules.catalogue

    def built_by(history: list[tuple[int, GroundEffect]], last: int) -> GroundStatus:
        ground = fold(Ground(), (effect for act, effect in history if act <= last))
        bought = tuple(e for e in ground.pieces if catalogue[e.upgrade].kind != "contingent")
        return ground_status(Ground(bought), league.rules)

    found = [
        Growth(teams[team], built_by(history, opening), built_by(history, closing), league)
        for team, history in histories.items()
    ]
    grown = [each for each in found if each.after.worth > each.before.worth]
    grown.sort(key=lambda each: (each.before.worth - each.after.worth, each.team.name))
    return grown[:GROUNDS_SHOWN]
