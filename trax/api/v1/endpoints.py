"""Serves a route's methods, and answers whatever goes wrong as problem+json."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from pydantic import BaseModel, ValidationError

from operations.actors import Actor
from operations.batches.quota import OverQuota
from operations.batches.writes import Malformed
from operations.conf import items_per_minute
from operations.imports.readers.source import MAX_FILE_BYTES, TOO_LARGE
from trax.api.requests import (
    BadRequest,
    api_view,
    authenticate,
    content_length,
    require_method,
    status_of_fault,
)
from trax.api.v1.shapes import Problem, Query
from trax.core.errors import Refusal, Refused, TooLarge
from trax.core.logs import log_server_error
from trax.core.values import invalid

logger = logging.getLogger("trax.api")

_ROOM_FOR_MULTIPART = 100_000


@dataclass(frozen=True)
class Call:
    request: HttpRequest
    actor: Actor
    query: Any


@dataclass(frozen=True)
class Method:
    """One method of one route, with all that the OpenAPI document says of it."""

    summary: str
    handle: Callable[..., HttpResponse]
    response: type[BaseModel] | None = None
    query: type[Query] = Query
    body: type[BaseModel] | None = None
    takes_file: bool = False
    statuses: Mapping[int, str] = field(default_factory=lambda: {200: "Done."})


def endpoint(methods: Mapping[str, Method]) -> Callable[..., HttpResponse]:
    @api_view
    def view(request: HttpRequest, **path: Any) -> HttpResponse:
        try:
            require_method(request, *methods)
            method = methods[request.method or ""]
            # Check the size before authenticating, since the CSRF check would read the upload.
            if method.takes_file and content_length(request) > MAX_FILE_BYTES + _ROOM_FOR_MULTIPART:
                raise TooLarge(TOO_LARGE)
            actor = authenticate(request)
            return method.handle(Call(request, actor, _query(request, method.query)), **path)
        except Exception as error:
            return _problem(_as_bad_request(error))

    return view


@api_view
def no_such_route(request: HttpRequest) -> HttpResponse:
    title = "There is no such route. /v1/openapi.json lists them, and none ends in a slash."
    return _problem(BadRequest(HTTPStatus.NOT_FOUND, title))


def respond(body: BaseModel, status: int = HTTPStatus.OK) -> JsonResponse:
    return JsonResponse(body.model_dump(), status=status)


def _query(request: HttpRequest, shape: type[Query]) -> Query:
    if repeated := [name for name, values in request.GET.lists() if len(values) > 1]:
        raise Malformed(f"The query string has {repeated[0]!a} twice.")
    try:
        return shape.model_validate(request.GET.dict())
    except ValidationError as error:
        raise Malformed(f"The query string is wrong. {invalid(error)}") from None


def _as_bad_request(error: Exception) -> BadRequest:
    match error:
        case BadRequest():
            return error
        case OverQuota():
            headers = {
                "Retry-After": str(error.retry_after),
                "X-Items-Per-Minute": str(items_per_minute()),
            }
            return BadRequest(HTTPStatus.TOO_MANY_REQUESTS, str(error), headers)
        case TooLarge():
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        case Malformed() | MultiPartParserError() | SuspiciousOperation():
            status = HTTPStatus.BAD_REQUEST
        case PermissionDenied():
            status = HTTPStatus.FORBIDDEN
        case Refused(refusal=Refusal.NOT_FOUND):
            status = HTTPStatus.NOT_FOUND
        case Refused():
            status = HTTPStatus.UNPROCESSABLE_ENTITY
        case _:
            return BadRequest(status_of_fault(error), log_server_error(logger, error))
    return BadRequest(status, str(error))


def _problem(error: BadRequest) -> JsonResponse:
    problem = Problem(title=str(error), status=error.status)
    return JsonResponse(
        problem.model_dump(),
        status=error.status,
        headers=error.headers,
        content_type="application/problem+json",
    )
