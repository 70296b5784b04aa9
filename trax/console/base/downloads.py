"""What the console serves that is not a page."""

from collections.abc import Iterable
from importlib.resources import files

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control


def csv_download(name: str, lines: Iterable[str]) -> StreamingHttpResponse:
    response = StreamingHttpResponse(lines, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or ""
    return response


@cache_control(max_age=86_400)
def htmx_script(request: HttpRequest) -> HttpResponse:
    """Serve django-htmx's copy of htmx, so that a host project need not install that app."""
    folder = files("django_htmx") / "static" / "django_htmx"
    names = ("htmx-2.min.js", "htmx.min.js")  # older releases use the second name
    script = next(folder / name for name in names if (folder / name).is_file())
    return HttpResponse(script.read_bytes(), content_type="text/javascript")
