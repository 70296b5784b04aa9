"""What the console serves that is not a page."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from importlib.resources import files
from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control

from operations.spreadsheets import FileFormat, Sheet, file_of
from trax.core.db.sizes import groups_by_size

_PIECE_BYTES = 64 * 1024
_CONTENT_TYPES = {
    FileFormat.CSV: "text/csv; charset=utf-8",
    FileFormat.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class _Download(StreamingHttpResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Under ASGI, Django would read the whole file into memory before it sent any of it."""
        pieces = groups_by_size(iter(self), len, _PIECE_BYTES)
        while piece := await sync_to_async(lambda: next(pieces, None))():
            yield b"".join(piece)


def download_routes(
    name: str, path: str, read: Callable[..., tuple[str, Sheet]]
) -> dict[str, tuple[str, Callable[..., StreamingHttpResponse]]]:
    """Return the routes `name` for CSV, and `name_xlsx`. `read` gives a file's name and rows."""

    def download(format: FileFormat, request: HttpRequest, **row: Any) -> StreamingHttpResponse:
        file_name, sheet = read(request, **row)
        disposition = content_disposition_header(True, f"{file_name}.{format}")
        headers = {"Content-Type": _CONTENT_TYPES[format], "Content-Disposition": disposition}
        return _Download(file_of(sheet, format), headers=headers)

    workbook_path = f"{path.rstrip('/').removesuffix('.csv')}.xlsx"
    return {
        name: (path, partial(download, FileFormat.CSV)),
        f"{name}_xlsx": (workbook_path, partial(download, FileFormat.XLSX)),
    }


@cache_control(max_age=86_400)
def htmx_script(request: HttpRequest) -> HttpResponse:
    """Serve django-htmx's copy of htmx, so that a host project need not install that app."""
    script = files("django_htmx") / "static" / "django_htmx" / "htmx-2.min.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript")
