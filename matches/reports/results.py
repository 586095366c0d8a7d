"""Writing and erasing the result rows that a settlement gives."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta

from django.db.models import Max
from django.utils import timezone

from kicking.models import Kick
from kicking.records import record_kicks
from matches.models import DEED_COLUMNS, Appearance, Fixture, Result, Revision, TeamResult
from matches.reports import publishing, tallies
from pbbl.leagues.models import League
from pbbl.rules.match.settlement import Performance, Settlement
from pbbl.rules.report import records
from pbbl.rules.season.table import Outcome
from pbbl.rules.season.terms import Terms
from pbbl.rules.sides import SIDES, Side, other


def write(
    fixture: Fixture, revision: Revision, settlement: Settlement, old: Result | None = None
) -> None:
    """Stores a settlement's result rows. If it replaces an `old` result, it keeps its coaches."""
    at = _when_played(revision, settlement, old)
    coaches = {team.pk: team.coach_id for team in (fixture.home, fixture.away)}
    if old:
        coaches = dict(old.team_results.values_list("team", "coach"))
        erase(old)
    report = publishing.write_up(fixture, settlement, at)
    result = Result.objects.create(
        fixture=fixture,
        at=at,
        revision=revision,
        headline=report.headline,
        report="\n\n".join(report.paragraphs),
        **result_figures(settlement),
    )
    appearances: dict[tuple[Side, str], Appearance] = {}
    for side in SIDES:
        team = fixture.team(side)
        TeamResult.objects.create(
            result=result,
            team=team,
            coach_id=coaches[team.pk],
            opponent=fixture.team(other(side)),
            **team_result_figures(settlement, side),
        )
        players = {player.key: player for player in team.players.all()}
        for each in settlement.side(side).performances:
            if not each.is_hired_for_the_day:
                appearances[side, each.player] = Appearance(
                    result=result, player=players[each.player], **appearance_figures(each)
                )
    Appearance.objects.bulk_create(appearances.values())
    tallies.recount([each.player_id for each in appearances.values()])
    who = {key: each.player for key, each in appearances.items()}
    record_kicks(revision.act, fixture.season, settlement.attempts, who)
    publishing.post(revision.act.league, result)


def _when_played(revision: Revision, settlement: Settlement, old: Result | None) -> datetime:
    """Returns a time on the day that the log gives, or else when the match was first settled."""
    if old and old.revision and old.revision.settlement.played_on == settlement.played_on:
        return old.at
    if settlement.played_on:
        return _next_moment_of(date.fromisoformat(settlement.played_on), revision.act.league)
    if old:
        return revision.match.revisions.get(number=1).act.at
    return timezone.now()


def _next_moment_of(day: date, league: League) -> datetime:
    """Returns a time after that day's other results, so that a correction keeps their order."""
    if day >= league.today():
        return timezone.now()
    noon = datetime.combine(day, time(12), league.zone)
    midnight = datetime.combine(day, time.max, noon.tzinfo)
    others = Result.objects.filter(fixture__season__league=league, at__range=(noon, midnight))
    latest: datetime | None = others.aggregate(latest=Max("at"))["latest"]
    return min(latest + timedelta(milliseconds=1), midnight) if latest else noon


def erase(result: Result) -> None:
    Kick.objects.filter(act__in=Revision.objects.filter(result=result).values("act")).delete()
    players = list(result.appearances.values_list("player", flat=True))
    result.delete()
    tallies.recount(players)


def write_forfeit(
    fixture: Fixture, outcomes: Mapping[Side, Outcome], terms: Terms, headline: str
) -> None:
    scores = {side: terms.forfeit_score if outcomes[side] == "win" else 0 for side in SIDES}
    result = Result.objects.create(
        fixture=fixture, headline=headline, home_score=scores["home"], away_score=scores["away"]
    )
    for side in SIDES:
        result.team_results.create(
            team=fixture.team(side),
            opponent=fixture.team(other(side)),
            coach_id=fixture.team(side).coach_id,
            outcome=outcomes[side],
            scored=scores[side],
            conceded=scores[other(side)],
            is_forfeit=True,
        )


def result_figures(settlement: Settlement) -> dict[str, object]:
    return {
        **dict.fromkeys(records.FIGURES),
        **records.figures_of(settlement),
        "home_score": settlement.home.score,
        "away_score": settlement.away.score,
        "gate": settlement.gate.admitted if settlement.gate else None,
        "seats": settlement.gate.seats if settlement.gate else None,
    }


def team_result_figures(settlement: Settlement, side: Side) -> dict[str, object]:
    own = settlement.side(side)
    return {
        "outcome": own.outcome,
        "scored": own.score,
        "conceded": settlement.side(other(side)).score,
        "touchdowns": own.total("touchdown"),
        "field_goals": own.total("field_goal"),
        "casualties": own.total("casualty"),
        "completions": own.total("completion"),
        "interceptions": own.total("interception"),
        "kills": own.kills,
        "deaths": own.deaths,
        "bonus_points": own.bonus_points,
    }


def appearance_figures(performance: Performance) -> dict[str, object]:
    return {
        **{column: performance.deeds.get(deed, 0) for deed, column in DEED_COLUMNS.items()},
        "spp": performance.spp,
        "injury": ", ".join(map(str, performance.injuries[-3:])),
        "died": any(injury.is_death for injury in performance.injuries),
    }
