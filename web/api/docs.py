"""The OpenAPI document as a page. The usual viewers need a CDN or inline styles, which our policy forbids."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_safe

from web.api.calls import api


@require_safe
def read_docs(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    calls = [
        {
            "method": method.upper(),
            "path": path,
            "summary": call["summary"],
            "description": call.get("description", ""),
            "takes": _body(call.get("requestBody")),
            "gives": _body(call["responses"][HTTPStatus.OK]),
        }
        for path, methods in document["paths"].items()
        for method, call in methods.items()
    ]
    shapes = {
        name: [
            (key, _type(field), key not in shape.get("required", ()), field.get("description", ""))
            for key, field in shape["properties"].items()
        ]
        for name, shape in sorted(document["components"]["schemas"].items())
    }
    context = {"info": document["info"], "calls": calls, "shapes": shapes.items()}
    return render(request, "reference/api.html", context)


def _body(described: dict[str, Any] | None) -> str:
    return _type(described["content"]["application/json"]["schema"]) if described else ""


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return format_html_join(" or ", "{}", ([_type(choice)] for choice in schema["anyOf"]))
    if "items" in schema:
        return format_html("list of {}", _type(schema["items"]))
    if "additionalProperties" in schema:
        return format_html("object of {}", _type(schema["additionalProperties"]))
    return " or ".join(map('"{}"'.format, schema.get("enum", ()))) or str(schema["type"])
