"""The root of version 1 of the API: its routers, throttle and error handler."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import ValidationError

from pbbl.api import errors, kicks, leagues, rules
from pbbl.core.throttle import Throttle


class _Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> Any:
        """Adds the token's scheme by hand, since ninja cannot say that a token is optional."""
        schema = super().get_openapi_schema(**options)
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return schema


api = _Api(
    title="PBBL League",
    version="1",
    urls_namespace="api",
    docs_url=None,  # Its page needs a megabyte of script. Ours is in `docs`.
    docs_decorator=require_safe,
    throttle=Throttle("api", settings.API_RATE),
)
api.add_router("/leagues", leagues.router)
api.add_router("/rules", rules.router)
api.add_router("/kicks", kicks.router)


@api.exception_handler(ValidationError)
def refuse(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return api.create_response(request, {"detail": errors.in_words(error)}, status=422)
