"""A league's version: a stamp that changes whenever what its readers see may have."""

from collections.abc import Hashable
from uuid import uuid4

from pbbl.leagues.models import League, LeagueVersion


def current(league: League) -> Hashable:
    """With the day, since pages say what is due by it."""
    return league.version.stamp, league.today()


def renew(league_id: int) -> None:
    """Call it last in a transaction: a tap in another match may wait for this row."""
    LeagueVersion.objects.filter(league=league_id).update(stamp=uuid4())
