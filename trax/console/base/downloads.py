"""What the console serves that is not a page."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control

from operations.spreadsheets import FileFormat, Sheet, file_of

_CONTENT_TYPES = {
    FileFormat.CSV: "text/csv; charset=utf-8",
    FileFormat.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(name: str, sheet: Sheet, format: FileFormat = FileFormat.CSV) -> StreamingHttpResponse:
    response = StreamingHttpResponse(file_of(sheet, format), content_type=_CONTENT_TYPES[format])
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{format}") or ""
    return response


def download_routes(
    name: str, path: str, view: Callable[..., StreamingHttpResponse]
) -> dict[str, tuple[str, Callable[..., StreamingHttpResponse]]]:
    """Return routes to a view that takes a `format`: `name` for CSV, and `name_xlsx`."""
    return {
        name: (path, partial(view, format=FileFormat.CSV)),
        f"{name}_xlsx": (
            f"{path.rstrip('/').removesuffix('.csv')}.xlsx",
            partial(view, format=FileFormat.XLSX),
        ),
    }


@cache_control(max_age=86_400)
def htmx_script(request: HttpRequest) -> HttpResponse:
    """Serve django-htmx's copy of htmx, so that a host project need not install that app."""
    script = files("django_htmx") / "static" / "django_htmx" / "htmx-2.min.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript")
