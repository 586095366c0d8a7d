"""Keeping the race for the Graveyard and the Snotlings. It decides nothing, so it is no act."""

from django.db.models import F

from pbbl.competition.contingents import season_records
from pbbl.competition.models import Race
from pbbl.leagues import editions
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import Season
from pbbl.rules.stadiums import contingent
from pbbl.rules.values import to_json


def update_races() -> None:
    running = Season.objects.filter(status=Season.Status.RUNNING)
    behind = running.exclude(race__edition=F("league__edition__stamp"))
    for season in behind.select_related("league__edition"):
        league = season.league
        leaders = to_json(contingent.leaders(season_records(season, league.rules), league.rules))
        with league_lock(league.pk):
            is_news = not Race.objects.filter(season=season, leaders=leaders).exists()
            found = {"edition": league.edition.stamp, "leaders": leaders}
            Race.objects.update_or_create(season=season, defaults=found)
            if is_news:
                editions.renew(league.pk)
