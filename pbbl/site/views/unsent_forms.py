"""The page that offers to send again a form that was posted while signed out."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from pbbl.core.views import done
from pbbl.leagues.access import FORM
from pbbl.site import unsent_forms


@never_cache
@login_required
@require_http_methods(FORM)
def unsent_form(request: HttpRequest, key: str) -> HttpResponse:
    """Offers to send a kept form to its own address. A POST to this one throws it away."""
    form = unsent_forms.waiting(request).get(key)
    if form is None:
        return redirect("arrive")
    if request.method == "POST":
        unsent_forms.discard(request, key)
        return done(request, "It is thrown away.", form.came_from)
    return render(request, "account/unsent_form.html", {"posted": form, "key": key})
