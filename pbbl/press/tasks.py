from pbbl.press.discord import post_to_discord
from pbbl.press.notifications import mail_confirmation, mail_notification

__all__ = ["mail_confirmation", "mail_notification", "post_to_discord"]  # For a worker to find.
