"""The commissioner's news, and where it is sent."""

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.jobs import deliver_on_commit
from pbbl.leagues.models import Act
from pbbl.press import posts
from pbbl.press.discord import post_to_discord
from pbbl.press.models import Delivery, Post, Webhook

MOST_PINNED = 3


@once_per_key("write_news", returns=Post)
def write_news(
    act: Act, *, title: str, text: str, is_pinned: bool = False, post: Post | None = None
) -> Post:
    """Posts news, or rewrites the given `post`."""
    require_commissioner(act, post.league_id if post else None)
    if post and fresh(post).kind != Post.Kind.NEWS:
        raise Refused("Only news that a commissioner wrote can be edited.")
    pinned = act.league.posts.filter(is_pinned=True).exclude(pk=post.pk if post else 0)
    if is_pinned and pinned.count() >= MOST_PINNED:
        raise Refused(f"{MOST_PINNED} pieces of news are pinned already. Unpin one first.")
    number = int(post.subject.removeprefix("news-")) if post else act.pk
    link = act.league.url("news_item", number)
    act.describe(f"{'Edited' if post else 'Posted'} news: {title}", link)
    saved = posts.publish(
        act.league, Post.Kind.NEWS, f"news-{number}", title=title, text=text, link=link, by=act.by
    )
    act.league.posts.filter(pk=saved.pk).update(is_pinned=is_pinned)
    return saved


@once_per_key("remove_post")
def remove_post(act: Act, *, post: Post) -> None:
    require_commissioner(act, post.league_id)
    if post.kind == Post.Kind.REPORT:
        raise Refused("A report goes only when its match is made void.")
    posts.withdraw(act.league_id, post.subject)
    act.describe(f"Removed news: {post}", act.league.url("news"))


@once_per_key("set_webhook")
def set_webhook(act: Act, *, address: dict[str, str], origin: str) -> None:
    require_commissioner(act)
    league = act.league
    Webhook.objects.update_or_create(league=league, defaults=address | {"origin": origin})
    hello = "Its reports and news will be posted here."
    posts.send_to_discord(
        league, title=f"{league} is connected", text=hello, link=league.get_absolute_url()
    )
    act.describe("Connected a Discord channel.", league.url("discord"))


@once_per_key("remove_webhook")
def remove_webhook(act: Act) -> None:
    require_commissioner(act)
    Webhook.objects.filter(league=act.league).delete()
    act.describe("Disconnected the Discord channel.", act.league.url("discord"))


@once_per_key("resend_failed")
def resend_failed(act: Act) -> None:
    require_commissioner(act)
    for delivery in act.league.deliveries.filter(state=Delivery.State.FAILED).order_by("id"):
        delivery.state = Delivery.State.WAITING
        delivery.attempts = 0
        delivery.save(update_fields=["state", "attempts"])
        post_to_discord.schedule(act.league, batch="", delivery_id=delivery.pk, attempt=0)
    deliver_on_commit(act.league)
