from http import HTTPStatus

from django.db import Error
from django.http import HttpRequest, JsonResponse

from runs.models import Host
from trax.api.requests import api_view
from trax.engine import node


@api_view
def healthz(request: HttpRequest) -> JsonResponse:
    """Whether this process can serve. It needs no credentials, so it says nothing about jobs."""
    problems = node.problems()
    try:
        Host.objects.exists()
    except Error:
        problems.append("The database does not answer.")
    status, answer = health_answer(problems)
    return JsonResponse(answer, status=status)


def health_answer(problems: list[str]) -> tuple[HTTPStatus, dict[str, object]]:
    if problems:
        return HTTPStatus.SERVICE_UNAVAILABLE, {"status": "failing", "problems": problems}
    return HTTPStatus.OK, {"status": "ok"}
