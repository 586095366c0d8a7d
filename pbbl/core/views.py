"""What the views of every app share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from pbbl.core.digests import digest
from pbbl.core.edit_forms import REMEMBERED, EditForm
from pbbl.core.refusals import Forbidden, Refused


def form_token(request: HttpRequest) -> UUID:
    """Returns the key that makes a POST count once.

    An edit's key covers all that was sent, so it comes twice only if the same POST does.
    """
    try:
        token = UUID(request.POST.get("token", ""))
    except ValueError:
        return uuid4()
    if not is_an_edit(request):
        return token
    uploads = [(each.name, each.size) for _, files in request.FILES.lists() for each in files]
    return uuid5(token, digest([sorted(request.POST.lists()), uploads]))


def is_an_edit(request: HttpRequest) -> bool:
    """Whether the page of an `EditForm` sent it."""
    return any(name.endswith(REMEMBERED) for name in request.POST)


def page_of(request: HttpRequest, rows: Any, size: int) -> Page[Any]:
    """Returns the page of rows that the request asks for, to go with `parts/pager.html`."""
    return Paginator(rows, size).get_page(request.GET.get("page"))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Shows a service's refusal in the form, with all that was typed still in it."""
    try:
        yield
    except Forbidden:
        raise
    except Refused as refusal:
        form.add_error(None, str(refusal))


def render_form(
    request: HttpRequest, template: str, form: BaseForm, **context: Any
) -> HttpResponse:
    status = 422 if form.is_bound and form.errors else 200
    return render(request, template, {"form": form, **context}, status=status)


def cleaned(form: BaseForm) -> dict[str, Any]:
    """Returns a form's data, or raises its first error as a refusal.

    It is for a form of hidden fields and buttons, which has no place to show its errors.
    """
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        label = f"{form[name].label}: " if name in form.fields else ""
        raise Refused(f"{label}{errors[0]}")
    return form.cleaned_data


def done(
    request: HttpRequest, message: str, url: str, form: BaseForm | None = None
) -> HttpResponse:
    """Redirects with a message of success.

    Given an `EditForm`, it also names the fields that kept a newer value.
    """
    messages.success(request, message)
    if isinstance(form, EditForm) and (labels := form.kept_labels()):
        kept = "; ".join(labels)
        messages.info(request, f"Changed after you opened the page, and kept that way: {kept}.")
    return redirect(url)
