"""The OpenAPI document, from the routes and the models that validate them."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from trax.api.v1.endpoints import Method
from trax.api.v1.shapes import Problem

_REFERENCE = "#/components/schemas/{model}"
_ID = {"name": "id", "in": "path", "required": True, "schema": {"type": "string", "format": "uuid"}}
_UPLOAD = {
    "type": "object",
    "required": ["file"],
    "properties": {"file": {"type": "string", "format": "binary"}},
}


def document(routes: Mapping[str, Mapping[str, Method]], base: str) -> dict[str, Any]:
    methods = [method for route in routes.values() for method in route.values()]
    _, schemas = models_json_schema(
        [
            *((method.body, "validation") for method in methods if method.body),
            *((method.response, "serialization") for method in methods if method.response),
            (Problem, "serialization"),
        ],
        ref_template=_REFERENCE,
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Trax", "version": version("trax")},
        "security": [{"bearer": []}, {"header": []}],
        "paths": {
            f"{base}/{route.replace('<uuid:id>', '{id}')}": {
                verb.lower(): _operation(method, [_ID] if "<" in route else [])
                for verb, method in by_verb.items()
            }
            for route, by_verb in routes.items()
        },
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "header": {"type": "apiKey", "in": "header", "name": "X-Api-Key"},
            },
        },
    }


def _operation(method: Method, in_path: list[dict[str, Any]]) -> dict[str, Any]:
    query = method.query.model_json_schema()
    in_query = [
        {
            "name": name,
            "in": "query",
            "required": name in query.get("required", ()),
            "schema": schema,
        }
        for name, schema in query["properties"].items()
    ]
    problem = _content(Problem, "application/problem+json")
    responses = {
        str(status): {
            "description": text,
            "content": _content(method.response) | (problem if status >= 400 else {}),
        }
        for status, text in method.statuses.items()
    }
    responses["default"] = {"description": "The whole request was refused.", "content": problem}
    operation = {
        "summary": method.summary,
        "parameters": in_path + in_query,
        "responses": responses,
    }
    if method.body or method.takes_file:
        content = (
            _content(method.body) if method.body else {"multipart/form-data": {"schema": _UPLOAD}}
        )
        return operation | {"requestBody": {"required": True, "content": content}}
    return operation


def _content(model: type[BaseModel] | None, media_type: str = "application/json") -> dict[str, Any]:
    return {
        media_type: {"schema": {"$ref": _REFERENCE.format(model=model.__name__)} if model else {}}
    }
