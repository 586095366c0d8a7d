"""The answer to a request that Django will not read."""

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Drawn without the request, which may have been stopped before it had a user."""
    limit = _limit_passed(exception)
    status = 413 if limit else 400
    if request.path.startswith("/api/"):
        detail = "That request is malformed, or came by an unknown address."
        if limit:
            detail = "That request is too large, or has too many fields."
        return JsonResponse({"detail": detail}, status=status)
    context = {"limit": limit, "is_unknown_host": isinstance(exception, DisallowedHost)}
    return HttpResponse(render_to_string("400.html", context), status=status)


def _limit_passed(exception: Exception) -> str:
    match exception:
        case RequestDataTooBig():
            return "That is too much text. A pasted table can be 5 MB, and other fields far less."
        case TooManyFieldsSent():
            return f"A form can have {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields at most."
        case TooManyFilesSent():
            return "That is too many files. Send one at a time."
    return ""
