"""Asking before something that cannot be undone.

    if not is_confirmed(request):
        return ask_first(request, "Scrap the Trees?", ["There is no refund."], button="Scrap them")

The question's button posts the same form to the same address, now confirmed.
"""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pbbl.core.reposting import PostedForm


def is_confirmed(request: HttpRequest) -> bool:
    return "confirmed" in request.POST


def ask_first(
    request: HttpRequest, question: str, consequences: Sequence[str], *, button: str
) -> HttpResponse:
    """Each consequence is a paragraph that says what will be lost."""
    context = {
        "question": question,
        "consequences": consequences,
        "button": button,
        "posted": PostedForm.of(request),
    }
    return render(request, "confirm.html", context)
