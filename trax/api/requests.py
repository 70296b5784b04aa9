"""The first steps of every API request: authenticate the caller, and read the body strictly."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_not_required
from django.db.transaction import non_atomic_requests
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from operations.actors import Actor
from operations.batches.writes import MAX_BYTES
from trax.api_keys import actor_of_api_key
from trax.core.db.savepoints import is_transient
from trax.core.values import parse_json

View = TypeVar("View", bound=Callable[..., Any])


class BadRequest(Exception):
    """The request as a whole cannot be served."""

    def __init__(
        self, status: HTTPStatus, message: str, headers: dict[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.headers = headers or {}


def status_of_fault(error: Exception) -> HTTPStatus:
    """An outage of the database has a status of its own, so that a client tries again."""
    if is_transient(error):
        return HTTPStatus.SERVICE_UNAVAILABLE
    return HTTPStatus.INTERNAL_SERVER_ERROR


def api_view(view: View) -> View:
    """Exempt a view from Django's login, CSRF, caching and ATOMIC_REQUESTS handling.

    The API checks credentials and CSRF, and opens transactions, itself.
    """
    return non_atomic_requests(login_not_required(csrf_exempt(never_cache(view))))


class _CsrfCheck(CsrfViewMiddleware):
    def _reject(self, request: HttpRequest, reason: str) -> None:
        raise BadRequest(HTTPStatus.FORBIDDEN, f"The CSRF check failed: {reason}")


def authenticate(request: HttpRequest) -> Actor:
    scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
    api_key = bearer if scheme.lower() == "bearer" else request.headers.get("X-Api-Key")
    challenge = {"WWW-Authenticate": "Bearer"}
    if api_key is not None:
        # The route's pattern, since a path may hold any id. The view has checked the method.
        route = f"{request.method} /{getattr(request.resolver_match, 'route', '')}"
        if actor := actor_of_api_key(api_key.strip(), route):
            return actor
        raise BadRequest(HTTPStatus.UNAUTHORIZED, "The API key is not valid.", challenge)
    user = request.user
    if not (user.is_active and getattr(user, "is_staff", False)):
        raise BadRequest(
            HTTPStatus.UNAUTHORIZED, "Send an API key, or sign in as staff.", challenge
        )
    _CsrfCheck(lambda _: HttpResponse()).process_view(request, lambda _: HttpResponse(), (), {})
    return Actor.signed_in(user)


def require_method(request: HttpRequest, *allowed: str) -> None:
    if request.method not in allowed:
        listed = ", ".join(allowed)
        raise BadRequest(
            HTTPStatus.METHOD_NOT_ALLOWED, f"This route takes {listed}.", {"Allow": listed}
        )


def read_json(request: HttpRequest) -> dict[str, Any]:
    if request.content_type != "application/json":
        raise BadRequest(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send the body as application/json.")
    if content_length(request) > MAX_BYTES or len(request.body) > MAX_BYTES:
        message = f"The body is larger than the limit of 1 MiB ({MAX_BYTES:,} bytes)."
        raise BadRequest(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
    try:
        body = parse_json(request.body)
    except ValueError as error:
        raise BadRequest(HTTPStatus.BAD_REQUEST, f"The body is not valid JSON: {error}.") from None
    if not isinstance(body, dict):
        raise BadRequest(HTTPStatus.BAD_REQUEST, "The body must be a JSON object.")
    return body


def content_length(request: HttpRequest) -> int:
    length = request.headers.get("Content-Length", "")
    if not length.isdecimal() and "Transfer-Encoding" in request.headers:
        # Django would read such a body as empty.
        raise BadRequest(HTTPStatus.LENGTH_REQUIRED, "Send the body with a Content-Length.")
    return int(length) if length.isdecimal() else 0
