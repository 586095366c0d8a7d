"""The answer to a request that could not write: the site was too busy, or its disk is at fault."""

import errno
import sqlite3
import sys

from django.contrib.messages import get_messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.views import defaults

from pbbl.leagues.reposting import PostedForm

BUSY = "The league was busy with a long piece of work. Try again in a moment."
FULL = "The site's disk is full. Tell whoever runs the site."
UNWRITABLE = "The site cannot write to its disk. Tell whoever runs the site."

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
}
_BY_SQLSTATE = {"55P03": BUSY, "53100": FULL, "25006": UNWRITABLE, "58030": UNWRITABLE}
_BY_ERRNO = {errno.ENOSPC: FULL, errno.EFBIG: FULL, errno.EROFS: UNWRITABLE}


def server_error(request: HttpRequest) -> HttpResponse:
    """The site's `handler500`, so that it also covers what middleware writes."""
    cause = _cause_of(sys.exception())
    if not cause:
        return defaults.server_error(request)
    list(get_messages(request))  # Drops a "Saved." that was queued before the commit failed.
    context: dict[str, object] = {"cause": cause}
    if form := _form_to_send_again(request):
        context |= {"posted": form, "csrf_token": get_token(request)}
    # With no request, so that no context processor needs the database.
    response = HttpResponse(render_to_string("503.html", context), status=503)
    response["Retry-After"] = "5"
    response["Not-Saved"] = f"Not saved. {cause}"  # For scripts, which show no page.
    return response


def _cause_of(error: BaseException | None) -> str:
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0, "")
    if not isinstance(error, DatabaseError):
        return ""
    reported = error.__cause__
    if isinstance(reported, sqlite3.Error):
        primary_code = getattr(reported, "sqlite_errorcode", 0) & 0xFF
        return _BY_SQLITE_CODE.get(primary_code, "")
    return _BY_SQLSTATE.get(getattr(reported, "sqlstate", ""), "")


def _form_to_send_again(request: HttpRequest) -> PostedForm | None:
    # To offer a form that never passed the check for forgery would be to forge it.
    if request.method != "POST" or not getattr(request, "csrf_processing_done", False):
        return None
    form = PostedForm.of(request)
    return None if form.has_password else form
