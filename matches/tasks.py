"""The background work of matches."""

from datetime import timedelta

from matches.ground_records import count_older_matches
from matches.services.settling import settle_when_due
from pbbl.leagues.periodic import periodic_task

__all__ = ["settle_when_due"]  # Here, where a worker looks for it.


@periodic_task("count_older_matches", every=timedelta(minutes=1))
def count_for_the_grounds() -> None:
    count_older_matches()
