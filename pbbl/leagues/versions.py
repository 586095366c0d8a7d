"""A league's version: a stamp that changes whenever what its readers see may have changed."""

from uuid import uuid4

from pbbl.leagues.models import League, LeagueVersion


def current(league: League) -> str:
    """Returns the version for use in a cache key. It holds the date, as pages say what is due."""
    return f"{league.pk}:{league.version.stamp}:{league.today()}"


def renew(league_id: int) -> None:
    """Outdates all that is cached for the league.

    Call it last in a transaction, because a tap in another match may wait for this row's lock.
    """
    LeagueVersion.objects.filter(league=league_id).update(stamp=uuid4())
