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
    """Posts to the league, rewriting any earlier post on that `subject`.

    Discord is told of a new post, a new title or a new `gist`.
    """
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
        heading = f"Corrected: {title[:300]}" if was_retitled else title[:300]
        send_to_discord(league, title=heading, text=text, link=link, subject=subject)
    return post


def announce(league: League, subject: str, title: str, text: str, link: str) -> None:
    """Publishes a notice from plain text."""
    publish(league, Post.Kind.NOTICE, subject, title=title, text=from_plain(text), link=link)


def withdraw(league_id: int, subject: str) -> None:
    Post.objects.filter(league=league_id, subject=subject).delete()
    deliveries = Delivery.objects.filter(league=league_id, subject=subject)
    deliveries.exclude(state=Delivery.State.SENT).delete()


def send_to_discord(league: League, title: str, text: str, link: str, subject: str = "") -> None:
    if Webhook.objects.filter(league=league).exists():
        delivery = league.deliveries.create(title=title, text=text, link=link, subject=subject)
        post_to_discord.schedule(league, batch="", delivery_id=delivery.pk, attempt=0)
        deliver_on_commit(league)


def prune_deliveries() -> None:
    """Deletes the sent deliveries that have dropped off the commissioner's page."""
    for league in League.objects.filter(pk__in=Delivery.objects.values("league")):
        shown = league.deliveries.order_by("-id").values("id")[:DELIVERIES_SHOWN]
        league.deliveries.filter(state=Delivery.State.SENT).exclude(pk__in=shown).delete()
