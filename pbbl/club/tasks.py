"""The club's background work."""

from datetime import timedelta

from pbbl.club.services.photos import delete_stray_files
from pbbl.leagues.periodic import periodic_task


@periodic_task("delete_stray_photos", every=timedelta(days=1))
def delete_stray_photos() -> None:
    delete_stray_files()
