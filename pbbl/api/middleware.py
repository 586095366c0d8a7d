"""Middleware that gives the API its JSON errors and its CORS headers."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from pbbl.site.middleware import Handler


def for_programs(get_response: Handler) -> Handler:
    """Every error under /api/ is JSON, and any page may call it, as it reads no cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            return get_response(request)
        is_preflight = request.method == "OPTIONS" and "Origin" in request.headers
        response = HttpResponse(status=204) if is_preflight else get_response(request)
        if response.status_code >= 400 and "json" not in response.get("Content-Type", ""):
            allowed = {"Allow": response["Allow"]} if response.has_header("Allow") else {}
            detail = {"detail": f"{response.reason_phrase}."}
            response = JsonResponse(detail, status=response.status_code, headers=allowed)
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Allow-Headers"] = "Authorization, Content-Type"
        response["Cache-Control"] = "private, no-cache"
        return response

    return middleware
