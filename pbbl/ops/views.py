"""The health check, the owner's status page, and signing in to the demo."""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import DatabaseError, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from pbbl.accounts.services import require_owner
from pbbl.leagues.models import League
from pbbl.ops import status, storage
from pbbl.ops.demo import tour
from pbbl.ops.demo.cast import SLUG


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    if fault := storage.recent.fault():
        return JsonResponse({"status": fault.status, "detail": fault.detail}, status=503)
    return JsonResponse({"status": "ok"})


@login_required
@require_safe
@never_cache
def site_status(request: HttpRequest) -> HttpResponse:
    require_owner(request.user)
    context = {"checks": list(status.checks()), "folder": settings.BACKUP_DIR}
    return render(request, "site/status.html", context)


def demo_sign_in(request: HttpRequest) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    return _sign_in(request)


@require_POST
def _sign_in(request: HttpRequest) -> HttpResponse:
    league = get_object_or_404(League, slug=SLUG)
    user = tour.account_for(league, request.POST.get("as", ""))
    if user is None:
        return HttpResponseBadRequest("`as` is coach, rival or commissioner.", "text/plain")
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
    wanted = request.POST.get("next", "")
    if url_has_allowed_host_and_scheme(wanted, {request.get_host()}) and wanted.startswith("/"):
        return redirect(wanted)
    return redirect(tour.stop(league, request.POST.get("stop", "")))
