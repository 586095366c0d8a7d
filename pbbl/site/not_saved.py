"""The answer to a request that could not write: the site was too busy, or its disk is at fault."""

import sys

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.views import defaults

from pbbl.core.reposting import PostedForm
from pbbl.core.write_failures import WriteFailure, failure_behind

_UNWRITABLE = "The site cannot write to its disk. Tell whoever runs the site."
_CAUSES = {
    WriteFailure.BUSY: "The league was busy with a long piece of work. Try again in a moment.",
    WriteFailure.FULL: "The site's disk is full. Tell whoever runs the site.",
    WriteFailure.READ_ONLY: _UNWRITABLE,
    WriteFailure.FAULTY_DISK: _UNWRITABLE,
    WriteFailure.NO_DATABASE: "The site cannot reach its database. Sending a form twice is safe.",
}


def server_error(request: HttpRequest) -> HttpResponse:
    """The site's `handler500`, so that it also covers what middleware writes."""
    failure = failure_behind(sys.exception())
    if failure is None:
        return defaults.server_error(request)
    cause = _CAUSES[failure]
    list(get_messages(request))  # Drops a "Saved." that was queued before the commit failed.
    # A connection can be lost just after its commit.
    is_certain = failure is not WriteFailure.NO_DATABASE
    heading = "Nothing was saved" if is_certain else "That may not be saved"
    context: dict[str, object] = {"heading": heading, "cause": cause}
    if form := _form_to_send_again(request):
        context |= {"posted": form, "csrf_token": get_token(request)}
    # With no request, so that no context processor needs the database.
    response = HttpResponse(render_to_string("503.html", context), status=503)
    response["Retry-After"] = "5"
    response["Not-Saved"] = f"{heading}. {cause}"  # For scripts, which show no page.
    return response


def _form_to_send_again(request: HttpRequest) -> PostedForm | None:
    # To offer a form that never passed the check for forgery would be to forge it.
    if request.method != "POST" or not getattr(request, "csrf_processing_done", False):
        return None
    form = PostedForm.of(request)
    return None if form.has_password else form
