"""The jobs that send mail and Discord posts, and the pruning of old deliveries."""

from datetime import timedelta

from pbbl.leagues.periodic import periodic_task
from pbbl.press import posts
from pbbl.press.discord import post_to_discord
from pbbl.press.notifications import mail_confirmation, mail_notification

__all__ = ["mail_confirmation", "mail_notification", "post_to_discord"]  # For a worker to find.


@periodic_task("prune_deliveries", every=timedelta(days=1))
def prune_deliveries() -> None:
    posts.prune_deliveries()
