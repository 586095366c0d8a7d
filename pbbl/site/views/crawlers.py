"""The site's robots.txt, which keeps crawlers off costly and private addresses."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

A_DAY = 24 * 60 * 60

# Feeds and a report's card stay open, as calendars and chats fetch them by these rules too.
NOT_WORTH_READING = (
    "/*?",  # Sorting, paging, downloads and every state of the kick board.
    "/*.pdf$",
    "/*.xlsx$",
    "/accounts/",
    "/api/v1/leagues/",
    "/site/",
    "/l/*/join/",
    "/l/*/matches/*/kick/",
    "/l/*/matches/*/poll/",
    "/l/*/matches/*/watch/",
    "/l/*/teams/*/shop/",
)
# Their addresses end in a version.
WORTH_READING = ("/*/card.png", "/*/card.jpg", "/*/crest", "/*/logo/", "/*/banner/")


@require_safe
@cache_control(public=True, max_age=A_DAY)
def robots(request: HttpRequest) -> HttpResponse:
    lines = [
        "User-agent: *",
        *(f"Allow: {pattern}" for pattern in WORTH_READING),
        *(f"Disallow: {pattern}" for pattern in NOT_WORTH_READING),
    ]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")
