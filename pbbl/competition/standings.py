"""A stage's table, and where each team has finished."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Sum

from matches.models import Competition, Fixture, Result, Stage, TeamResult
from matches.reports.results import team_result_figures
from pbbl.competition.queries import latest_table, stages_of
from pbbl.competition.ratings import rating_histories
from pbbl.leagues.models import Season
from pbbl.rules.match.settlement import Settlement
from pbbl.rules.season import places
from pbbl.rules.season.course import places_along_the_way
from pbbl.rules.season.ratings import START
from pbbl.rules.season.table import Entrant, Game, Row, table
from pbbl.rules.season.terms import Terms
from pbbl.rules.season.tie_breaks import TIE_BREAKS
from pbbl.rules.settings import Rules
from pbbl.rules.sides import SIDES, other
from pbbl.rules.values import from_json
from pbbl.teams.models import Team
from stadiums.team_values import team_value_of

Standings = list[tuple[Row, Team]]

_OF_THE_FIXTURE = ("title", "terms")
_COLUMNS = [name for name in Game.__struct_fields__ if name not in _OF_THE_FIXTURE]


@dataclass(frozen=True)
class Corrected:
    """A match as a correction would leave it. A void one has no settlement."""

    fixture: Fixture
    settlement: Settlement | None
    moves_its_tie: bool


def standings(season: Season, rules: Rules) -> Standings:
    """Returns the league's table, which is the latest of the season's main competition."""
    stage = latest_table(stages_of(season).filter(competition__is_main=True))
    return standings_of(stage, rules) if stage else []


def public_standings(season: Season, rules: Rules) -> Standings:
    """Returns the league's table, or [] for a draft, which only commissioners see."""
    released = stages_of(season).filter(competition__is_main=True, status__in=Stage.RELEASED)
    stage = latest_table(released)
    return standings_of(stage, rules) if stage else []


def standings_of(
    stage: Stage, rules: Rules, *, afresh: bool = False, corrected: Corrected | None = None
) -> Standings:
    """Returns the stage's table, each row with its team.

    One that has ended keeps the table that it ended with, unless it is counted `afresh`.
    """
    ruled = Sum("adjustments__points", default=0)
    entries = list(stage.entries.select_related("team").annotate(ruled=ruled).defer("team__story"))
    teams = {entry.team_id: entry.team for entry in entries}
    corrected = corrected if corrected and corrected.fixture.stage_id == stage.pk else None
    if stage.final_table is not None and not (afresh or corrected):
        return [(row, teams[row.team]) for row in from_json(list[Row], stage.final_table)]
    terms = stage.terms(rules)
    today = _as_they_are_today(stage, terms, rules)
    entrants = [_as_an_entrant(entry, today.get(entry.team_id, {})) for entry in entries]
    to_qualify = stage.competition.limits.to_qualify
    rows = table(entrants, _games(stage, corrected), rules, terms, to_qualify=to_qualify)
    return [(row, teams[row.team]) for row in rows]


def _as_an_entrant(entry: Any, standings: dict[str, int]) -> Entrant:
    """The entry must be annotated with `ruled`."""
    return Entrant(
        team=entry.team_id,
        division=entry.division,
        has_left=entry.has_left,
        adjustment=entry.ruled,
        carried=entry.carried,
        byes=len(entry.byes),
        standings=standings,
    )


def course_of(stage: Stage, final: Sequence[Row], rules: Rules) -> dict[int, list[int]]:
    """Returns each of those teams' places as the stage went on, ending with its `final` one."""
    carried = dict(stage.entries.values_list("team", "carried"))
    entrants = [Entrant(row.team, carried=carried[row.team]) for row in final]
    games = _games(stage, corrected=None, teams=[row.team for row in final])
    so_far = places_along_the_way(entrants, games, rules, stage.terms(rules))
    return {row.team: [*so_far[row.team], row.place] for row in final}


def _as_they_are_today(stage: Stage, terms: Terms, rules: Rules) -> dict[int, dict[str, int]]:
    """Returns the figures that some tie-breaks read. Once the stage ends, they are kept."""
    wanted = {TIE_BREAKS[key].reads for key in terms.applied_to(rules).tie_breaks} - {""}
    if not wanted:
        return {}
    if stage.final_table is not None:
        return {row.team: row.standings for row in from_json(list[Row], stage.final_table)}
    teams = list(Team.objects.filter(entries__stage=stage).select_related("home_ground"))
    elo = rating_histories(teams[0].league_id, of="team") if teams and "elo" in wanted else {}
    return {
        team.pk: {
            "elo": round(elo[team.pk][-1][1]) if team.pk in elo else START,
            "fan_factor": team.fan_factor,
            "team_value": team_value_of(team, rules),
        }
        for team in teams
    }


def _games(stage: Stage, corrected: Corrected | None, teams: Sequence[int] = ()) -> list[Game]:
    rows = TeamResult.objects.filter(result__fixture__stage=stage).order_by("result__at", "id")
    if teams:
        rows = rows.filter(team__in=teams, opponent__in=teams)
    if corrected:
        rows = rows.exclude(result__fixture=corrected.fixture)
    its_fixture = ("result__fixture__title", "result__fixture__stored_terms")
    games = []
    for title, terms, *figures in rows.values_list(*its_fixture, *_COLUMNS):
        game = Game(*figures)
        games.append(game.but(title=title, terms=from_json(Terms, terms)) if terms else game)
    if corrected and corrected.settlement and not corrected.settlement.is_replayed:
        fixture = corrected.fixture
        for side in SIDES:
            fields = team_result_figures(corrected.settlement, side) | {
                "team": fixture.team(side).pk,
                "opponent": fixture.team(other(side)).pk,
                "terms": fixture.stored_terms,
            }
            games.append(from_json(Game, fields))
    return games


def finishers(
    stage: Stage, rules: Rules, corrected: Corrected | None = None
) -> list[places.Finisher]:
    """Returns the stage's teams in their order, as it stands."""
    if stage.has_a_table:
        return places.of_a_table(row for row, _ in standings_of(stage, rules, corrected=corrected))
    has_left = dict(stage.entries.order_by("seat").values_list("team", "has_left"))
    order = places.of_a_knock_out(list(has_left), _ties(stage, corrected))
    return [each.but(has_left=has_left[each.team]) for each in order]


def _ties(stage: Stage, corrected: Corrected | None) -> list[places.Decided]:
    ties = []
    for tie in stage.ties.all():
        winner = tie.winner_id
        if corrected and corrected.moves_its_tie and tie.fixture_id == corrected.fixture.pk:
            side = corrected.settlement and corrected.settlement.winner
            winner = corrected.fixture.team(side).pk if side else None
        teams = (tie.top_id, tie.bottom_id)
        ties.append(places.Decided(tie.round, teams, winner, is_for_third=tie.is_for_third))
    return ties


def places_in(
    competition: Competition, rules: Rules, corrected: Corrected | None = None
) -> dict[int, int]:
    """Returns each team's place.

    Nobody has one if nothing was played, forfeits aside, or if it ends in an undecided knock-out.
    """
    results = Result.objects.filter(fixture__stage__competition=competition)
    if corrected and corrected.settlement is None:
        results = results.exclude(fixture=corrected.fixture)
    if not results.without_forfeits().exists():
        return {}
    released = list(competition.stages.filter(status__in=Stage.RELEASED))
    if not (released and places.has_a_winner(_ties(released[-1], corrected))):
        return {}
    return places.overall([finishers(stage, rules, corrected) for stage in released])
