"""Recounting who leads for each contingent upgrade. It decides nothing, so it records no act."""

from django.db.models import F

from pbbl.competition.contingents import season_records
from pbbl.competition.models import ContingentLeaders
from pbbl.leagues import versions
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import Season
from pbbl.rules.stadiums import contingent
from pbbl.rules.values import to_json


def update_leaders() -> None:
    running = Season.objects.filter(status=Season.Status.RUNNING)
    behind = running.exclude(contingent_leaders__version=F("league__version__stamp"))
    for season in behind.select_related("league__version"):
        league = season.league
        leaders = to_json(contingent.leaders(season_records(season, league.rules), league.rules))
        with league_lock(league.pk):
            have_changed = not ContingentLeaders.objects.filter(
                season=season, leaders=leaders
            ).exists()
            found = {"version": league.version.stamp, "leaders": leaders}
            ContingentLeaders.objects.update_or_create(season=season, defaults=found)
            if have_changed:
                versions.renew(league.pk)
