from datetime import timedelta

from pbbl.leagues.chores import chore
from pbbl.ops.backups import shelf


@chore("back_up_daily", every=timedelta(minutes=10))
def back_up_daily() -> None:
    if shelf.daily_one_is_due() and shelf.holds_a_site():
        shelf.keep_one(shelf.DAILY)
