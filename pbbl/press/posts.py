"""Telling the league. Posting runs in the transaction of whatever happened."""

from django.utils import timezone

from pbbl.core.markdown import from_plain
from pbbl.leagues.jobs import deliver_on_commit
from pbbl.leagues.models import League, Member
from pbbl.press.discord import post_to_discord
from pbbl.press.models import Delivery, Post, Webhook

DELIVERIES_SHOWN = 20


def publish(
    league: League,
    kind: str,
    subject: str,
    *,
    title: str,
    text: str,
    link: str,
    by: Member | None = None,
    gist: str = "",
) -> Post:
    """A second post on a subject rewrites the first. Discord hears of a new title or `gist`."""
    words = {"title": title[:300], "text": text, "link": link}
    post, is_new = league.posts.get_or_create(
        subject=subject, defaults=words | {"kind": kind, "by": by}
    )
    was_retitled = post.title != words["title"] or gist not in post.text
    if not is_new:
        league.posts.filter(pk=post.pk).update(**words, updated_at=timezone.now())
        unsent = league.deliveries.filter(subject=subject).exclude(state=Delivery.State.SENT)
        if unsent.update(**words):
            return post
    if is_new or was_retitled:
        send_to_discord(league, "Corrected: " * was_retitled + title[:300], text, link, subject)
    return post


def announce(league: League, subject: str, title: str, text: str, link: str) -> None:
    """Something notable, in plain text."""
    publish(league, Post.Kind.NOTICE, subject, title=title, text=from_plain(text), link=link)


def withdraw(league_id: int, subject: str) -> None:
    Post.objects.filter(league=league_id, subject=subject).delete()
    Delivery.objects.filter(league=league_id, subject=subject).exclude(state="sent").delete()


def send_to_discord(league: League, title: str, text: str, link: str, subject: str = "") -> None:
    if Webhook.objects.filter(league=league).exists():
        delivery = league.deliveries.create(title=title, text=text, link=link, subject=subject)
        post_to_discord.schedule(league, batch="", delivery_id=delivery.pk, attempt=0)
        deliver_on_commit(league)


def prune_deliveries() -> None:
    """Deletes those that were sent, once they have dropped off the commissioner's page."""
    for league in League.objects.filter(pk__in=Delivery.objects.values("league")):
        shown = league.deliveries.order_by("-id").values("id")[:DELIVERIES_SHOWN]
        league.deliveries.filter(state=Delivery.State.SENT).exclude(pk__in=shown).delete()
