"""Telling one member, on the site and by mail."""

from collections.abc import Iterable
from datetime import datetime
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from pbbl.leagues.jobs import OutsideService, deliver_on_commit, job_task
from pbbl.leagues.models import League, Member
from pbbl.press.models import Notification, Subscription

Kind = Notification.Kind
MAIL_SERVER = OutsideService("mail")


def notify(league: League, member_id: int, kind: str, subject: str, text: str, link: str) -> None:
    """Tells a member of something, once for each `subject`, in the caller's transaction."""
    member = (
        league.members.filter(pk=member_id, user__isnull=False)
        .select_related("subscription")
        .first()
    )
    if member is None:
        return
    wishes = getattr(member, "subscription", None) or Subscription()
    told = {"kind": kind, "text": text[:300], "link": link, "is_shown": kind not in wishes.hidden}
    notification, is_new = member.notifications.get_or_create(subject=subject, defaults=told)
    if is_new and notification.is_shown:
        Member.objects.filter(pk=member_id).update(unread=F("unread") + 1)
    if is_new and settings.HAS_MAIL and wishes.can_be_mailed and kind in wishes.mailed:
        mail_notification.schedule(league, batch="", notification_id=notification.pk)
        deliver_on_commit(league)


def notify_members(
    league: League, member_ids: Iterable[int], kind: str, subject: str, text: str, link: str
) -> None:
    for member_id in member_ids:
        notify(league, member_id=member_id, kind=kind, subject=subject, text=text, link=link)


def notify_commissioners(league: League, kind: str, subject: str, text: str, link: str) -> None:
    member_ids = [commissioner.pk for commissioner in league.commissioners()]
    notify_members(league, member_ids, kind=kind, subject=subject, text=text, link=link)


def take_back(member_ids: Iterable[int], subjects_starting: str) -> None:
    """Marks as read the notifications that ask for something that no longer needs doing."""
    _mark_read(
        Notification.objects.filter(member__in=member_ids, subject__startswith=subjects_starting)
    )


def withdraw_since(league: League, kinds: Iterable[str], since: datetime) -> None:
    """Deletes what told of something that has been taken back, and will be told again."""
    told = Notification.objects.filter(member__league=league, kind__in=kinds, at__gte=since)
    _mark_read(told)
    told.delete()


def _mark_read(stale: QuerySet[Notification]) -> None:
    for member_id in sorted(set(stale.values_list("member", flat=True))):
        unread = stale.filter(member=member_id, is_read=False, is_shown=True).update(is_read=True)
        Member.objects.filter(pk=member_id).update(unread=Greatest(F("unread") - unread, 0))


def _mail(league: League, wishes: Subscription, subject: str, body: str) -> None:
    """Sends a mail, and records how it went. A failure that may pass is raised, to be retried."""
    unchanged = Subscription.objects.filter(pk=wishes.pk, email=wishes.email)
    try:
        send_mail(" ".join(f"{league}: {subject}".split()), body, None, [wishes.email])
    except OSError as error:
        if _is_refused_for_good(error):
            unchanged.update(last_mail=Subscription.LastMail.REFUSED)
            return
        unchanged.update(last_mail=Subscription.LastMail.FAILED)
        raise
    unchanged.update(last_mail=Subscription.LastMail.SENT)


def _is_refused_for_good(error: OSError) -> bool:
    if not isinstance(error, SMTPRecipientsRefused):
        return False
    return all(code >= 500 for code, _ in error.recipients.values())


@job_task("pbbl.press.notifications.mail_notification", calls=MAIL_SERVER)
def mail_notification(league: League, key: str, *, notification_id: int) -> None:
    told = Notification.objects.filter(pk=notification_id).first()
    wishes = told and Subscription.objects.filter(member=told.member_id).first()
    if told and wishes and wishes.can_be_mailed:
        site = settings.PUBLIC_URL
        stop = f"To choose what we mail you: {site}{league.url('notifications')}"
        _mail(league, wishes, told.text, f"{told.text}\n{site}{told.link}\n\n{stop}\n")


@job_task("pbbl.press.notifications.mail_confirmation", calls=MAIL_SERVER)
def mail_confirmation(league: League, key: str, *, member_id: int) -> None:
    if wishes := Subscription.objects.filter(member=member_id).exclude(email_code="").first():
        link = f"{settings.PUBLIC_URL}{league.url('notifications')}?code={wishes.email_code}"
        body = f"To get the league's notifications here, open:\n{link}\n\nOr ignore this mail.\n"
        _mail(league, wishes, "Confirm your address", body)
