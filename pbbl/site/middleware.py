from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

MOST_BYTES = 20 * 1024 * 1024

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_huge_requests(get_response: Handler) -> Handler:
    """Django limits a form's text, but would write an upload of any size to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if str(length).isdecimal() and int(length) > MOST_BYTES:
            return HttpResponse(render_to_string("413.html"), status=413)
        return get_response(request)

    return middleware
