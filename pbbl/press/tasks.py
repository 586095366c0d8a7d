from datetime import timedelta

from pbbl.leagues.chores import chore
from pbbl.press import posts
from pbbl.press.discord import post_to_discord
from pbbl.press.notifications import mail_confirmation, mail_notification

__all__ = ["mail_confirmation", "mail_notification", "post_to_discord"]  # For a worker to find.


@chore("prune_deliveries", every=timedelta(days=1))
def prune_deliveries() -> None:
    posts.prune_deliveries()
