"""How a member is reached: his notifications, his mail and his feed addresses."""

from collections.abc import Sequence
from datetime import timedelta
from secrets import compare_digest

from django.utils import timezone

from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.jobs import deliver_on_commit
from pbbl.leagues.models import Act, Member, new_token
from pbbl.press.models import FeedKey, Notification, Subscription
from pbbl.press.notifications import mail_confirmation

CONFIRMATIONS_A_DAY = 5


def _member(act: Act) -> Member:
    """Returns the acting member, and marks the act as one that changes no shared page."""
    assert act.by
    act.changes_shared_pages = False
    member = act.by
    if member.user_id is None:  # He went while this request was on its way.
        raise Forbidden("Only a member of the league can do that.")
    return member


@once_per_key("subscribe")
def subscribe(
    act: Act, *, shown: Sequence[str], mailed: Sequence[str] | None = None, email: str = ""
) -> None:
    """Saves which notifications a member wants. With no `mailed`, his mail settings stay."""
    member = _member(act)
    wishes, _ = Subscription.objects.get_or_create(member=member)
    wishes.hidden = [kind for kind in Notification.Kind.values if kind not in shown]
    if mailed is not None:
        wishes.mailed = list(mailed)
        if email != wishes.email or wishes.email_code:
            wishes.email = email
            wishes.email_code = new_token() if email else ""
            wishes.last_mail = Subscription.LastMail.WAITING
            _ask_to_confirm(act, wishes)
    wishes.save()


def _ask_to_confirm(act: Act, wishes: Subscription) -> None:
    if not wishes.email:
        return
    asked = act.league.jobs.filter(
        task=mail_confirmation.name,
        arguments={"member_id": wishes.member_id},
        leased_until__gte=timezone.now() - timedelta(days=1),
    )
    if asked.count() >= CONFIRMATIONS_A_DAY:
        raise Refused(f"We send {CONFIRMATIONS_A_DAY} confirmation mails a day. Try tomorrow.")
    mail_confirmation.schedule(act.league, batch="", member_id=wishes.member_id)
    deliver_on_commit(act.league)


@once_per_key("confirm_email")
def confirm_email(act: Act, *, code: str) -> None:
    wishes = Subscription.objects.filter(member=_member(act)).exclude(email_code="").first()
    if wishes is None or not compare_digest(wishes.email_code.encode(), code.encode()):
        raise Refused("That link is used, or is not the latest. Save your address to get another.")
    wishes.email_code = ""
    wishes.last_mail = Subscription.LastMail.SENT
    wishes.save(update_fields=["email_code", "last_mail"])


@once_per_key("mark_read")
def mark_read(act: Act, *, up_to: int, only_that: bool = False) -> None:
    member = _member(act)
    unread = member.notifications.filter(is_shown=True, is_read=False)
    (unread.filter(pk=up_to) if only_that else unread.filter(pk__lte=up_to)).update(is_read=True)
    member.unread = unread.count()
    member.save(update_fields=["unread"])


@once_per_key("renew_feed_key")
def renew_feed_key(act: Act) -> None:
    """Gives the member a new feed key, so that his old feed addresses stop working."""
    FeedKey.objects.update_or_create(member=_member(act), defaults={"token": new_token()})


@once_per_key("revoke_feed_keys")
def revoke_feed_keys(act: Act, *, everyone: bool) -> None:
    if everyone:
        require_commissioner(act)
        act.describe("Revoked every secret feed address.", act.league.url("follow"))
    keys = FeedKey.objects.filter(member__league=act.league)
    (keys if everyone else keys.filter(member=act.by)).delete()
