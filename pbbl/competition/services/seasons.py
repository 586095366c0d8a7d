"""Opening a season, drawing its fixtures and starting it."""

from matches.models import Fixture
from pbbl.accounts.refusals import Refused
from pbbl.competition.models import Entry
from pbbl.leagues.acts import locked, once_per_key, require_commissioner
from pbbl.leagues.models import Act, Season
from pbbl.rules.season.draw import round_robin
from pbbl.rules.words import counted
from stadiums.models import ContingentOffer
from stadiums.services.contingent import lapse_offers
from stadiums.services.upkeep import lapse_unpaid_bills


def lock_season(act: Act, season: Season, *statuses: Season.Status) -> Season:
    require_commissioner(act, season.league_id)
    season = locked(season)
    if season.status not in statuses:
        raise Refused(f"{season} is {season.get_status_display().lower()}, so that cannot be done.")
    return season


@once_per_key
def open_next_season(act: Act) -> Season:
    require_commissioner(act)
    last = locked(act.league).current_season()
    if last.status != Season.Status.CLOSED:
        raise Refused(f"{last} has not closed yet.")
    season = act.league.seasons.create(number=last.number + 1)
    act.describe(f"Began to plan {season}.", act.league.url("season", season.number))
    return season


@once_per_key
def draw_fixtures(act: Act, *, season: Season, legs: int) -> None:
    """A draft, which replaces any earlier one. Only commissioners see it."""
    season = lock_season(act, season, Season.Status.DRAFT)
    teams = list(act.league.teams.order_by("id").values_list("id", flat=True))
    if len(teams) < 2:
        raise Refused("A season needs two teams. Share the invite link first.")
    season.fixtures.all().delete()
    season.entries.all().delete()
    Entry.objects.bulk_create(Entry(season=season, team_id=team) for team in teams)
    fixtures = Fixture.objects.bulk_create(
        Fixture(season=season, round=each.round, home_id=each.home, away_id=each.away)
        for each in round_robin(teams, legs=legs)
    )
    link = act.league.url("season", season.number)
    act.describe(f"Drew {counted(len(fixtures), 'fixture')} for {season}.", link)


@once_per_key
def start_season(act: Act, *, season: Season) -> None:
    season = lock_season(act, season, Season.Status.DRAFT)
    if not season.fixtures.exists():
        raise Refused("Draw the fixtures first.")
    for team in act.league.teams.order_by("id"):
        lapse_unpaid_bills(act, locked(team))
    lapse_offers(ContingentOffer.objects.filter(season__league=act.league), pass_on=True)
    season.status = Season.Status.RUNNING
    season.save(update_fields=["status"])
    act.describe(f"Started {season}.", act.league.url("season", season.number))


@once_per_key
def mark_closed(act: Act, *, season: Season) -> None:
    """The last job of a close."""
    closing = act.league.seasons.filter(pk=season.pk, status=Season.Status.CLOSING)
    closing.update(status=Season.Status.CLOSED)
    act.describe(f"{season} is closed.", act.league.url("season", season.number))
