"""A season's stages, from planned to closed."""

from pbbl.competition.honours import announce_champions
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.models import Act, Season
from pbbl.teams.models import Team
from stadiums.models import ContingentOffer
from stadiums.services.contingent import lapse_offers
from stadiums.services.upkeep import lapse_unpaid_bills


def season_for_ruling(act: Act, season: Season, *statuses: Season.Status) -> Season:
    require_commissioner(act, season.league_id)
    season = fresh(season)
    if season.status not in statuses:
        raise Refused(f"{season} is {season.get_status_display().lower()}, so that cannot be done.")
    return season


def active_teams(act: Act) -> list[Team]:
    return list(act.league.teams.filter(is_retired=False).order_by("id"))


def describe(act: Act, season: Season, summary: str) -> None:
    act.describe(summary, act.league.url("season", season.number))


@once_per_key("open_next_season", returns=Season)
def open_next_season(act: Act) -> Season:
    require_commissioner(act)
    last = act.league.current_season()
    if last.status != Season.Status.CLOSED:
        raise Refused(f"{last} has not closed yet.")
    season = act.league.seasons.create(number=last.number + 1, legs=last.legs)
    describe(act, season, f"Began to plan {season}.")
    return season


@once_per_key("start_season")
def start_season(act: Act, *, season: Season) -> None:
    season = season_for_ruling(act, season, Season.Status.DRAFT)
    if season.entries.count() < 2:
        raise Refused("Draw the fixtures first.")
    for team in active_teams(act):
        lapse_unpaid_bills(act, team)
    season.status = Season.Status.RUNNING
    season.save(update_fields=["status"])
    lapse_offers(ContingentOffer.objects.filter(season__league=act.league), pass_on=True)
    describe(act, season, f"Started {season}.")


@once_per_key("mark_closed")
def mark_closed(act: Act, *, season: Season) -> None:
    """Marks the season closed and announces its champions, as the last job of a close."""
    closing = act.league.seasons.filter(pk=season.pk, status=Season.Status.CLOSING)
    closing.update(status=Season.Status.CLOSED)
    announce_champions(season, act.league)
    describe(act, season, f"{season} is closed.")
