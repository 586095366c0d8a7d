"""The periodic task that makes the daily backup."""

from datetime import timedelta

from pbbl.leagues.periodic import periodic_task
from pbbl.ops.backups import automatic


@periodic_task("back_up_daily", every=timedelta(minutes=10))
def back_up_daily() -> None:
    if automatic.daily_one_is_due() and automatic.holds_a_site():
        automatic.keep_one(automatic.DAILY)
