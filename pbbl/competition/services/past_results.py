"""Filling a season's fixtures with results from elsewhere. They move no gold and hurt nobody."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time
from uuid import UUID

from django.db import DatabaseError
from django.utils import timezone

from matches.models import Fixture, Result, Stage, TeamResult
from matches.services.knockout import require_not_fixed
from pbbl.competition.past_results.fixtures import Placed
from pbbl.competition.past_results.lines import Line
from pbbl.competition.past_results.placing import place, table_of
from pbbl.competition.services.rulings import describe, season_for_ruling
from pbbl.core.digests import digest
from pbbl.core.refusals import Refused
from pbbl.core.write_failures import failure_behind
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.locks import give_way
from pbbl.leagues.models import Act, League, Member, Season
from pbbl.rules.report.records import figures_of_a_score
from pbbl.rules.season.table import outcome_of
from pbbl.rules.words import counted

RESULTS_A_PART = 500  # Few enough that a tap never waits long behind one part.

_COULD_NOT_SAVE = "The site could not save the rest. Accept again to carry on."
_STALE = "Something has changed since that preview. Check it, and accept again."


def fingerprint(placed: Sequence[Placed]) -> str:
    """Returns a digest that changes if anything that would be stored changes."""
    return digest(list(placed))


def import_results(
    *,
    by: Member,
    key: UUID,
    season: Season,
    lines: Sequence[Line],
    answers: Mapping[str, str],
    shown: str,
) -> None:
    """Works out where each result goes with no lock, then stores them in parts, each an act."""
    imported = _imported_count(season)
    teams = _teams_in(season)
    placed = place(lines, season, by.league, ImportQuestions(answers))
    new = [each for each in placed if each.is_new]
    if faulty := next((each for each in placed if each.problem), None):
        raise Refused(f"Row {faulty.line.row}: {faulty.problem}")
    if not new and any(each.is_known for each in placed):  # A second tap.
        return
    if not placed or fingerprint(placed) != shown:
        raise Refused(_STALE)
    for done in range(0, len(new), RESULTS_A_PART):
        part = new[done : done + RESULTS_A_PART]
        if done:
            give_way()
        try:
            _import_part(
                by=by, key=key, season=season, new=part, imported=imported + done, teams=teams
            )
        except (Refused, DatabaseError) as error:
            if not done or not (isinstance(error, Refused) or failure_behind(error)):
                raise
            cause = error if isinstance(error, Refused) else _COULD_NOT_SAVE
            raise Refused(f"It stopped after {counted(done, 'result')}. {cause}") from error


@once_per_key("import_results")
def _import_part(
    act: Act, *, season: Season, new: Sequence[Placed], imported: int, teams: list[int]
) -> None:
    """Stores some results, if the season still has these teams and this many imported results."""
    season = season_for_ruling(act, season, Season.Status.RUNNING)
    stage = table_of(season)
    require_not_fixed(stage)
    is_as_it_was = _imported_count(season) == imported and _teams_in(season) == teams
    if not is_as_it_was or not _fixtures_are_as_they_were(new):
        raise Refused(_STALE)
    fixtures = [_played_fixture(each, stage) for each in new]
    drawn = [fixture for fixture in fixtures if fixture.pk]
    Fixture.objects.bulk_create(fixture for fixture in fixtures if not fixture.pk)
    Fixture.objects.bulk_update(drawn, ["home", "away", "round", "status"])
    results = Result.objects.bulk_create(
        _result(each, fixture, act.league) for each, fixture in zip(new, fixtures, strict=True)
    )
    has_kicking = act.league.rules.kicking
    TeamResult.objects.bulk_create(
        _team_result(each, result, side, has_kicking)
        for each, result in zip(new, results, strict=True)
        for side in (0, 1)
    )
    describe(act, season, f"Imported {counted(len(new), 'result')} into {season}.")


def _teams_in(season: Season) -> list[int]:
    return sorted(table_of(season).entries.filter(has_left=False).values_list("team", flat=True))


def _imported_count(season: Season) -> int:
    return Result.objects.filter(fixture__season=season, is_imported=True).count()


def _fixtures_are_as_they_were(new: Sequence[Placed]) -> bool:
    drawn = [each.fixture for each in new if each.fixture]
    then = {(each.pk, each.home_id, each.away_id, each.round, each.status) for each in drawn}
    now = Fixture.objects.filter(pk__in=[each.pk for each in drawn])
    return then == set(now.values_list("pk", "home", "away", "round", "status"))


def _played_fixture(placed: Placed, stage: Stage) -> Fixture:
    fixture = placed.fixture or Fixture(
        season_id=stage.competition.season_id, stage=None if placed.is_friendly else stage
    )
    fixture.home = placed.home
    fixture.away = placed.away
    fixture.round = placed.round
    fixture.status = Fixture.Status.PLAYED
    return fixture


def _result(placed: Placed, fixture: Fixture, league: League) -> Result:
    line = placed.figures
    at = timezone.now()
    if placed.day:
        at = min(at, datetime.combine(placed.day, time(12), league.zone))
    home, away = line.score
    caused, suffered = line.casualties
    return Result(
        fixture=fixture,
        is_imported=True,
        at=at,
        home_score=home,
        away_score=away,
        gate=line.gate,
        casualties=None if caused is None or suffered is None else caused + suffered,
        headline=f"{placed.home} {home}–{away} {placed.away}",
        **figures_of_a_score(home, away),
    )


def _team_result(placed: Placed, result: Result, side: int, has_kicking: bool) -> TeamResult:
    line = placed.figures
    teams = (placed.home, placed.away)
    other = 1 - side
    return TeamResult(
        result=result,
        team=teams[side],
        opponent=teams[other],
        coach_id=teams[side].coach_id,
        outcome=outcome_of(line.score[side], line.score[other]),
        scored=line.score[side],
        conceded=line.score[other],
        touchdowns=None if has_kicking else line.score[side],
        casualties=line.casualties[side],
        deaths=line.deaths[side],
        kills=line.deaths[other],
    )
