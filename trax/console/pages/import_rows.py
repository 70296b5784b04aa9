"""The list of an import's rows, on a page or as a download."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.http import urlencode

from operations.bulk.progress import PREVIEW
from operations.imports import preview
from operations.imports.readers.options import Reading
from operations.models import BulkOperation
from operations.spreadsheets import Sheet
from trax.console.base.requests import Form, actor_of

_ROWS_A_PAGE = 100


class RowsForm(Form):
    only = forms.ChoiceField(choices=[(name, name) for name in PREVIEW], required=False)
    after = forms.IntegerField(min_value=0, required=False)


def page_context(operation: BulkOperation, request: HttpRequest) -> dict[str, Any]:
    given = RowsForm(request.GET).read()
    only, after = given["only"], given["after"] or 0
    page = preview.page(operation, actor_of(request), _ROWS_A_PAGE, only, after)
    tabs = [
        (name.capitalize(), operation.preview.get(name), _query(only=name), name == only)
        for name in PREVIEW
    ]
    return {
        "rows": page.rows,
        "reading": operation.reading and str(Reading.model_validate(operation.reading)),
        "tabs": [("All", operation.total, _query(), not only), *tabs],
        "query": _query(only=only),
        "first_url": after and _query(only=only),
        "next_url": page.next and _query(only=only, after=page.next),
    }


def sheet(operation: BulkOperation, request: HttpRequest) -> Sheet:
    return preview.sheet(operation, actor_of(request), RowsForm(request.GET).read()["only"])


def _query(**values: Any) -> str:
    return f"?{urlencode({name: value for name, value in values.items() if value})}"
