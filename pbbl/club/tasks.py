"""The club's background work."""

from datetime import timedelta

from pbbl.club.services import tidying
from pbbl.leagues.periodic import periodic_task


@periodic_task("delete_stray_pictures", every=timedelta(days=1))
def delete_stray_pictures() -> None:
    tidying.delete_stray_pictures()
