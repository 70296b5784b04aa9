"""Says which rows were chosen on a host project's list, in the words that the list showed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.contrib.admin.utils import NotRelationField, get_fields_from_path
from django.contrib.admin.views.main import ERROR_FLAG, IGNORED_PARAMS, PAGE_VAR, SEARCH_VAR
from django.core.exceptions import FieldDoesNotExist
from django.http import HttpRequest

from trax.console.base.targets import model_admin_serving
from trax.core.text import printable


def chosen_in_words(request: HttpRequest) -> str:
    if request.POST.get("select_across", "0") in {"", "0"}:
        return "that were ticked"
    conditions = [f"{title} is “{'” or “'.join(labels)}”" for title, labels in _filters(request)]
    if search := request.GET.get(SEARCH_VAR):
        conditions.append(f"a search finds “{search}”")
    return printable(f"where {' and '.join(conditions)}") if conditions else ""


def _filters(request: HttpRequest) -> Iterator[tuple[str, list[str]]]:
    """Yield the title of each filter in the query string, with the labels of its values."""
    ignored = {*IGNORED_PARAMS, PAGE_VAR, ERROR_FLAG}
    given = {name: values for name, values in request.GET.lists() if name not in ignored}
    if not given:
        return
    change_list = model_admin_serving(request).get_changelist_instance(request)
    change_list.add_facets = False  # which would put a count in each label
    for spec in change_list.filter_specs:
        if not (own := given.keys() & set(spec.expected_parameters())):
            continue
        labels = [str(it["display"]) for it in spec.choices(change_list) if it.get("selected")]
        if labels:
            yield str(spec.title), labels
            given = {name: values for name, values in given.items() if name not in own}
    for name, values in given.items():
        path = name.removesuffix("__exact")
        named = _choice_labels(change_list.model, path)
        yield path.replace("__", " "), [named.get(value, value) for value in values]


def _choice_labels(model: Any, path: str) -> dict[str, str]:
    with suppress(FieldDoesNotExist, NotRelationField):
        choices = getattr(get_fields_from_path(model, path)[-1], "flatchoices", ())
        return {str(value): str(label) for value, label in choices}
    return {}
