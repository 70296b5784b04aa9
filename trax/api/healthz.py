from http import HTTPStatus

from django.db import Error
from django.http import HttpRequest, JsonResponse

from runs.models import Host
from trax.api.requests import api_view
from trax.engine.node import dead_threads


@api_view
def healthz(request: HttpRequest) -> JsonResponse:
    """Whether this process can serve. It needs no credentials, so it says nothing about jobs."""
    problems = [f"The {name} thread has died." for name in dead_threads()]
    try:
        Host.objects.exists()
    except Error:
        problems.append("The database does not answer.")
    if problems:
        return JsonResponse(
            {"status": "failing", "problems": problems}, status=HTTPStatus.SERVICE_UNAVAILABLE
        )
    return JsonResponse({"status": "ok"})
