"""Closing a season: the part done at once, and the jobs that it leaves."""

from collections import Counter, defaultdict

from django.db.models import QuerySet

from matches.models import Fixture, Showing
from pbbl.accounts.refusals import Refused
from pbbl.competition.services.seasons import describe, lock_every_team, lock_season
from pbbl.competition.standings import standings
from pbbl.competition.tasks import finish_closing
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.jobs import deliver_on_commit
from pbbl.leagues.models import Act, Season
from pbbl.rules.season.table import Row
from pbbl.rules.stadiums.contingent import SeasonRecord
from pbbl.rules.values import to_json
from pbbl.rules.words import counted
from stadiums.models import ContingentOffer
from stadiums.services.contingent import lapse_offers
from stadiums.tasks import make_contingent_offers, raise_upkeep_bills


def closing_batch(season: Season) -> str:
    return f"close-season-{season.pk}"


@once_per_key
def close_season(act: Act, *, season: Season, cancel_unplayed: bool = False) -> None:
    season, league = lock_season(act, season, Season.Status.RUNNING), act.league
    teams = lock_every_team(act)
    end_open_fixtures(season.fixtures.all(), cancel_unplayed)
    season.challenges.all().delete()
    lapse_offers(ContingentOffer.objects.filter(season__league=league), pass_on=False)
    rows = [row for row, _ in standings(season, league.rules)]
    season.status, season.final_table = Season.Status.CLOSING, to_json(rows)
    season.final_rules = league.stored_rules
    season.save(update_fields=["status", "final_table", "final_rules"])

    batch, records = closing_batch(season), to_json(season_records(season, rows))
    for team in teams:
        raise_upkeep_bills.schedule(league, batch=batch, season_id=season.pk, team_id=team.pk)
    make_contingent_offers.schedule(
        league, batch=batch, stage=1, season_id=season.pk, records=records
    )
    finish_closing.schedule(league, batch=batch, stage=2, season_id=season.pk)
    deliver_on_commit(league)
    describe(act, season, f"Began to close {season}.")


def end_open_fixtures(
    fixtures: QuerySet[Fixture], cancel_unplayed: bool, swept_by: str = ""
) -> None:
    if live := fixtures.filter(status=Fixture.Status.LIVE).first():
        raise Refused(f"{live} is still being played. Confirm it or call it off first.")
    unplayed = fixtures.filter(status=Fixture.Status.OPEN)
    left = unplayed.exclude(kind=Fixture.Kind.FRIENDLY).count()
    if left and not cancel_unplayed:
        raise Refused(f"{counted(left, 'fixture')} unplayed. Tick the box to go on anyway.")
    unplayed.update(status=Fixture.Status.CANCELLED, swept_by=swept_by)


def season_records(season: Season, rows: list[Row]) -> list[SeasonRecord]:
    """The facts that `stadiums` needs for the contingent offers."""
    counting = season.fixtures.exclude(kind=Fixture.Kind.FRIENDLY).exclude(
        result__showings__is_forfeit=True
    )
    fixtures = Counter(team for pair in counting.values_list("home", "away") for team in pair)
    played: dict[int, list[Showing]] = defaultdict(list)
    for showing in Showing.objects.filter(result__fixture__in=counting).select_related("result"):
        played[showing.team_id].append(showing)
    return [
        SeasonRecord(
            team=row.team,
            place=row.seed,
            fixtures=fixtures[row.team],
            played=len(played[row.team]),
            gates=tuple(each.result.gate for each in played[row.team] if each.result.gate),
            deaths_suffered=sum(each.deaths or 0 for each in played[row.team]),
            deaths_inflicted=sum(each.kills or 0 for each in played[row.team]),
        )
        for row in rows
        if not row.has_left
    ]
