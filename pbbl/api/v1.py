from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import ValidationError

from pbbl.accounts.throttle import Throttle
from pbbl.api import errors, kicks, rules

api = NinjaAPI(
    docs_decorator=require_safe,
    title="PBBL League",
    version="1",
    urls_namespace="api",
    docs_url=None,
    throttle=Throttle("api", settings.API_RATE),
)
api.add_router("/rules", rules.router)
api.add_router("/kicks", kicks.router)


@api.exception_handler(ValidationError)
def refuse(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return api.create_response(request, {"detail": errors.in_words(error)}, status=422)
