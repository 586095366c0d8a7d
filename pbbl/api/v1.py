from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from pbbl.api import errors, kicks, rules

api = NinjaAPI(title="PBBL League", version="1", urls_namespace="api", docs_url=None)
api.add_router("/rules", rules.router)
api.add_router("/kicks", kicks.router)


@api.exception_handler(ValidationError)
def refuse(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return api.create_response(request, {"detail": errors.in_words(error)}, status=422)
