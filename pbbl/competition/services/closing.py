"""Closing a season, with the jobs that it leaves, and taking a close back."""

from typing import Literal

from matches.models import Competition, Fixture, Stage
from matches.services.fixtures import award, reopen
from pbbl.competition.contingents import season_records
from pbbl.competition.queries import stages_of
from pbbl.competition.services import endings, prizes, stages
from pbbl.competition.services.rulings import active_teams, describe, season_for_ruling
from pbbl.competition.tasks import finish_closing
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.jobs import deliver_on_commit
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, withdraw_since
from pbbl.press.posts import announce, withdraw
from pbbl.rules.values import to_json
from stadiums.models import ContingentOffer
from stadiums.services.contingent import lapse_offers
from stadiums.services.reopening import take_back_close
from stadiums.tasks import make_contingent_offers, raise_upkeep_bills

_THE_CLOSE = "close"


def closing_batch(season: Season) -> str:
    return f"close-season-{season.pk}"


@once_per_key("close_season")
def close_season(
    act: Act, *, season: Season, unplayed: Literal["", "cancel", "forfeit"] = ""
) -> None:
    season = season_for_ruling(act, season, Season.Status.RUNNING)
    league = act.league
    for draft in stages_of(season).filter(status=Stage.Status.DRAFT):
        stages.scrap(act, draft)
    if unplayed == "forfeit":
        with_a_table = season.fixtures.exclude(stage=None).exclude(stage__kind="knock_out")
        for fixture in with_a_table.filter(status=Fixture.Status.OPEN):
            award(fixture, None, league.rules)
            season.fixtures.filter(pk=fixture.pk).update(swept_by=_THE_CLOSE)
    stages.end_open_fixtures(season.fixtures.all(), bool(unplayed), _THE_CLOSE)
    season.challenges.all().delete()
    lapse_offers(ContingentOffer.objects.filter(season__league=league), pass_on=False)
    season.status = Season.Status.CLOSING
    season.final_rules = league.stored_rules
    season.save(update_fields=["status", "final_rules"])
    stages.choose_the_main(season)
    for competition in season.competitions.filter(is_released=True).order_by("id"):
        if not competition.ending:
            endings.end(act, competition, Competition.Ending.AT_THE_CLOSE)
        if competition.prizes_are_due:
            prizes.move_the_prizes(act, competition)
    teams = active_teams(act)
    given = prizes.give_the_prizes_of_a_close(act, season, teams)
    withdraw(league.pk, f"reopened-{season.pk}")

    batch = closing_batch(season)
    records = to_json(season_records(season, league.rules))
    for team in teams:
        bonus = given[team.pk].upkeep if team.pk in given else 0
        raise_upkeep_bills.schedule(
            league, batch=batch, season_id=season.pk, team_id=team.pk, bonus=bonus
        )
    make_contingent_offers.schedule(
        league, batch=batch, stage=1, season_id=season.pk, records=records
    )
    finish_closing.schedule(league, batch=batch, stage=2, season_id=season.pk)
    deliver_on_commit(league)
    describe(act, season, f"Began to close {season}.")


@once_per_key("reopen_season")
def reopen_season(act: Act, *, season: Season) -> None:
    """Takes back a season's close.

    The next season's draft is deleted, since a league has one open season at a time.
    """
    require_commissioner(act, season.league_id)
    league = act.league
    season = season_for_ruling(act, season, Season.Status.CLOSED)
    if season.is_imported:
        raise Refused(f"{season} was played elsewhere, so it stays closed.")
    for later in league.seasons.filter(number__gt=season.number).order_by("number"):
        if later.status != Season.Status.DRAFT:
            raise Refused(f"{later} has started, so {season} stays closed.")
        later.delete()
    closed_at = league.acts.filter(kind="close_season").latest("id").at
    withdraw_since(league, [Kind.BILL, Kind.OFFER], closed_at)
    for team in active_teams(act):  # One that has retired will miss the next close.
        take_back_close(act, season, team)
    spent = prizes.take_back_the_prizes_of_a_close(act, season)
    season.contingent_offers.all().delete()
    for fixture in season.fixtures.filter(swept_by=_THE_CLOSE):
        reopen(fixture)
    for competition in season.competitions.filter(ending=Competition.Ending.AT_THE_CLOSE):
        endings.reopen(competition)
    league.jobs.filter(batch=closing_batch(season)).update(batch="")
    season.status = Season.Status.RUNNING
    season.final_rules = None
    season.save(update_fields=["status", "final_rules"])
    text = "Its bills and offers are taken back, and what was paid is refunded."
    announce(
        league,
        subject=f"reopened-{season.pk}",
        title=f"{season} is open again",
        text=text,
        link=league.url("table"),
    )
    describe(act, season, " ".join([f"Reopened {season}.", *spent]))
