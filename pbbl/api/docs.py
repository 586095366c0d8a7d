"""The page that documents the API, drawn from its OpenAPI schema."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pbbl.api.schemas import Paging
from pbbl.api.v1 import api


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    operations = [
        {
            "request": re.split("(?=/)", f"{method.upper()} {path}"),  # It may wrap at a slash.
            "summary": each["summary"],
            "query": [
                (p["name"], _kind(p["schema"])) for p in each["parameters"] if p["in"] == "query"
            ],
            "body": _kind(_json_of(each["requestBody"])) if "requestBody" in each else "",
            "answer": _kind(_json_of(each["responses"][200])),
        }
        for path, methods in schema["paths"].items()
        for method, each in methods.items()
    ]
    shapes = {
        name: [(key, _kind(part), part.get("description", "")) for key, part in fields.items()]
        for name, shape in sorted(schema["components"]["schemas"].items())
        if (fields := shape.get("properties")) and name != Paging.__name__
    }
    return render(request, "site/api_docs.html", {"operations": operations, "shapes": shapes})


def _json_of(message: dict[str, Any]) -> Any:
    return message["content"]["application/json"]["schema"]


def _kind(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " or ".join(map(_kind, schema["anyOf"]))
    if "enum" in schema:
        return " or ".join(f'"{each}"' for each in schema["enum"])
    if "prefixItems" in schema:
        return f"[{', '.join(map(_kind, schema['prefixItems']))}]"
    if "items" in schema:
        return f"list of {_kind(schema['items'])}"
    return str(schema.get("format") or schema.get("type", "anything"))
