"""Filling a season's fixtures with results from elsewhere. They move no gold and hurt nobody."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time
from zoneinfo import ZoneInfo

from django.utils import timezone

from matches.models import Fixture, Result, Showing
from matches.services.knockout import require_no_bracket
from pbbl.accounts.refusals import Refused
from pbbl.competition.past_results.fixtures import Placed
from pbbl.competition.past_results.lines import Line
from pbbl.competition.past_results.placing import place
from pbbl.competition.services.seasons import describe, lock_season
from pbbl.leagues.acts import digest, once_per_key
from pbbl.leagues.models import Act, League, Season
from pbbl.leagues.sheets.previews import Interview
from pbbl.rules.report.records import figures_of_a_score
from pbbl.rules.season.table import outcome_of
from pbbl.rules.words import counted


def fingerprint(placed: Sequence[Placed]) -> str:
    """Differs if anything that would be stored differs."""
    return digest(list(placed))


@once_per_key("import_results")
def import_results(
    act: Act, *, season: Season, lines: Sequence[Line], answers: Mapping[str, str], shown: str
) -> None:
    season = lock_season(act, season, Season.Status.RUNNING)
    require_no_bracket(season)
    placed = place(lines, season, act.league, Interview(answers))
    if not placed or fingerprint(placed) != shown:
        raise Refused("Something has changed since that preview. Check it, and accept again.")
    if faulty := next((each for each in placed if each.problem), None):
        raise Refused(f"Row {faulty.line.row}: {faulty.problem}")
    new = [each for each in placed if each.is_new]
    results = Result.objects.bulk_create(_result(each, season, act.league) for each in new)
    has_kicking = act.league.rules.kicking
    Showing.objects.bulk_create(
        _showing(each, result, side, has_kicking)
        for each, result in zip(new, results, strict=True)
        for side in (0, 1)
    )
    describe(act, season, f"Imported {counted(len(new), 'result')} into {season}.")


def _result(placed: Placed, season: Season, league: League) -> Result:
    line = placed.figures
    fixture = placed.fixture or Fixture(season=season, kind=placed.kind)
    fixture.home = placed.home
    fixture.away = placed.away
    fixture.round = placed.round
    fixture.status = Fixture.Status.PLAYED
    fixture.save()
    at = timezone.now()
    if placed.day:
        at = min(at, datetime.combine(placed.day, time(12), ZoneInfo(league.time_zone)))
    (home, away), (caused, suffered) = line.score, line.casualties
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


def _showing(placed: Placed, result: Result, side: int, has_kicking: bool) -> Showing:
    line, teams, other = placed.figures, (placed.home, placed.away), 1 - side
    return Showing(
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
