"""Posting to a Discord webhook. The limits are those of Discord's API, version 10."""

import json
import re
from contextlib import closing, suppress
from datetime import timedelta
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.utils import timezone

from pbbl.core.markdown import from_plain, without_mentions
from pbbl.leagues.addresses import is_for_this_machine_only
from pbbl.leagues.jobs import OutsideService, job_task
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import League
from pbbl.press.models import Delivery, Webhook

# Discord wants these three to come to under 6,000.
TITLE_LIMIT = 256
DESCRIPTION_LIMIT = 4096
FOOTER_LIMIT = 200
DISCORD = OutsideService("discord")
MOST_ATTEMPTS = 8
LONGEST_WAIT = 6 * 60 * 60
ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<discord_id>\d{15,22})/(?P<token>[\w-]{20,200})/?(?:\?thread_id=(?P<thread_id>\d{15,22}))?",
    re.ASCII,
)
# Discord refuses a whole post whose `url` has a host with no top-level domain.
_DOMAIN_NAME = re.compile(r"([^\W_][\w-]*\.)+([^\W\d_]{2,}|xn--[a-z0-9-]+)")


def origin_of(hook: Webhook) -> str:
    """The site's address for links, or nothing if only the server's own machine could open it."""
    origin = settings.PUBLIC_URL or hook.origin
    return "" if is_for_this_machine_only(origin) else origin


def _cut(text: str, limit: int) -> str:
    """Shortens a text, counting UTF-16 units so that it fits however Discord counts an emoji."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def message_for(delivery: Delivery, origin: str) -> dict[str, object]:
    url = origin + delivery.link
    can_link_title = _DOMAIN_NAME.fullmatch(urlsplit(origin).hostname or "")
    last_line = f"\n\n{url}" if origin and not can_link_title else ""
    text = _cut(without_mentions(delivery.text), DESCRIPTION_LIMIT - len(last_line))
    embed = {
        "title": _cut(without_mentions(from_plain(delivery.title)), TITLE_LIMIT),
        "description": text + last_line,
        "footer": {"text": _cut(delivery.league.name, FOOTER_LIMIT)},
        "color": 0xF6BD2B,
    }
    if can_link_title:
        embed["url"] = url
    return {"embeds": [embed], "allowed_mentions": {"parse": []}}


def _send(hook: Webhook, message: dict[str, object]) -> tuple[int, float | None]:
    """Posts a message, following no redirect. Returns the status, and any wait asked for."""
    discord = urlsplit(settings.DISCORD_ORIGIN)
    connect = HTTPSConnection if discord.scheme == "https" else HTTPConnection
    # Without `wait`, Discord reports no error for a message that it did not save.
    query = urlencode({"wait": "true"} | ({"thread_id": hook.thread_id} if hook.thread_id else {}))
    headers = {"Content-Type": "application/json", "User-Agent": f"DiscordBot ({hook.origin}, 1)"}
    with closing(connect(discord.netloc, timeout=10)) as connection:
        path = f"/api/v10/webhooks/{hook.discord_id}/{hook.token}?{query}"
        connection.request("POST", path, json.dumps(message), headers)
        response = connection.getresponse()
        body = response.read(10_000)
    with suppress(ValueError, KeyError, TypeError):
        return response.status, float(json.loads(body)["retry_after"])
    header = response.getheader("Retry-After", "")
    return response.status, float(header) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header) else None


def _attempt(delivery: Delivery) -> tuple[str, float | None]:
    """Tries one delivery.

    Returns what went wrong, or "", and the seconds until a retry, or None.
    """
    hook = Webhook.objects.filter(league=delivery.league_id).first()
    if hook is None:
        return "The webhook was removed.", None
    if hook.is_refused:
        return "Not sent: Discord no longer knew the webhook.", None
    backoff = 30.0 * 2**delivery.attempts
    try:
        status, asked = _send(hook, message_for(delivery, origin_of(hook)))
    except (OSError, HTTPException) as error:  # Its text could hold the address, so only its kind.
        return f"Discord could not be reached ({type(error).__name__}).", backoff
    if status == 429:
        wait = min(asked, LONGEST_WAIT) if asked and asked > 0 else backoff
        return "Discord asked us to slow down.", wait
    if status >= 500:
        return f"Discord is in trouble ({status}).", backoff
    if status in (401, 404):  # Discord restricts an address that goes on asking.
        Webhook.objects.filter(pk=hook.pk).update(refused_target=hook.target)
        return f"Discord no longer knew the webhook ({status}).", None
    return ("" if status in (200, 204) else f"Discord refused it ({status})."), None


@job_task("pbbl.press.discord.post_to_discord", calls=DISCORD)
def post_to_discord(league: League, key: str, *, delivery_id: int, attempt: int) -> None:
    waiting = league.deliveries.filter(
        pk=delivery_id, state=Delivery.State.WAITING, attempts=attempt
    )
    if (delivery := waiting.first()) is None:
        return
    trouble, wait = _attempt(delivery)
    state = Delivery.State.FAILED if trouble else Delivery.State.SENT
    if wait is not None and attempt + 1 < MOST_ATTEMPTS:
        state = Delivery.State.WAITING
    with league_lock(league.pk):
        as_sent = waiting.filter(title=delivery.title, text=delivery.text)
        if not trouble and not as_sent.exists():  # Rewritten while it was on its way.
            state = Delivery.State.WAITING
            wait = 1
        was_waiting = waiting.update(state=state, attempts=attempt + 1, detail=trouble)
        if was_waiting and wait and state == Delivery.State.WAITING:
            when = timezone.now() + timedelta(seconds=wait)
            post_to_discord.schedule_at(when, league, delivery_id=delivery_id, attempt=attempt + 1)
