"""A season's course, from planned to closed."""

from matches.models import Stage
from pbbl.competition.queries import main_competition, stages_of
from pbbl.competition.services.competitions import carry_over
from pbbl.competition.services.endings import announce_champions
from pbbl.competition.services.rulings import active_teams, describe, season_for_ruling
from pbbl.competition.services.stages import release
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act, Season
from stadiums.models import ContingentOffer
from stadiums.services.contingent import lapse_offers
from stadiums.services.upkeep import lapse_unpaid_bills


@once_per_key("open_next_season", returns=Season)
def open_next_season(act: Act) -> Season:
    require_commissioner(act)
    last = act.league.current_season()
    if last.status != Season.Status.CLOSED:
        raise Refused(f"{last} has not closed yet.")
    season = act.league.seasons.create(number=last.number + 1)
    if main := main_competition(last):
        carry_over(main, season)
    describe(act, season, f"Began to plan {season}.")
    return season


@once_per_key("start_season")
def start_season(act: Act, *, season: Season) -> None:
    """Starts a season, and releases every draft in it."""
    season = season_for_ruling(act, season, Season.Status.DRAFT)
    drafts = list(stages_of(season).filter(status=Stage.Status.DRAFT))
    if not drafts:
        raise Refused("Draw the fixtures first.")
    for team in active_teams(act):
        lapse_unpaid_bills(act, team)
    season.status = Season.Status.RUNNING
    season.save(update_fields=["status"])
    for stage in drafts:
        release(act, stage)
    lapse_offers(ContingentOffer.objects.filter(season__league=act.league), pass_on=True)
    describe(act, season, f"Started {season}.")


@once_per_key("mark_closed")
def mark_closed(act: Act, *, season: Season) -> None:
    """Marks the season closed and announces its champions, as the last job of a close."""
    closing = act.league.seasons.filter(pk=season.pk, status=Season.Status.CLOSING)
    closing.update(status=Season.Status.CLOSED)
    for competition in season.competitions.order_by("id"):
        announce_champions(competition)
    describe(act, season, f"{season} is closed.")
