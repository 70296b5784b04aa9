from typing import Any

from django import template
from django.apps import apps
from django.utils.html import format_html

from operations.bulk import progress
from operations.models import BulkOperation
from trax.console.base import bars, cells
from trax.console.base.requests import actor_of
from trax.console.base.resolutions import resolution_context
from trax.core.text import printable

register = template.Library()

for show in (
    bars.percent,
    cells.ago,
    cells.badge,
    cells.duration,
    cells.excerpt,
    cells.indented,
    cells.moment,
    cells.name,
    cells.number,
    cells.ref,
    cells.row_url,
    cells.share,
    cells.short_input,
    cells.short_wait,
    cells.wait,
    cells.wait_tone,
    cells.who,
    cells.with_local_times,
):
    register.filter(show)
register.filter("operation_title", progress.title)


@register.simple_tag(takes_context=True)
def nonce(context: template.RequestContext) -> str:
    """The attribute that lets a Content-Security-Policy allow a script or a style sheet."""
    # django-csp sets the first of these, and Django 6 the second.
    for name in ("csp_nonce", "_csp_nonce"):
        if (value := getattr(getattr(context, "request", None), name, None)) is not None:
            return format_html('nonce="{}"', value)
    return ""


@register.simple_tag
def link(model: str, pk: Any, text: Any = None) -> str:
    return cells.link(apps.get_model(model), pk, text)


@register.simple_tag
def list_url(model: str, **conditions: Any) -> str:
    return cells.list_url(apps.get_model(model), **conditions)


@register.inclusion_tag("trax/operations/resolution.html", takes_context=True)
def resolution(context: template.RequestContext, row: Any) -> dict[str, Any]:
    return resolution_context(row, actor_of(context.request))


@register.filter
def progress_segments(operation: BulkOperation) -> list[bars.Segment]:
    return bars.segments({"done": operation.done, "failed": operation.failed}, operation.total)


@register.filter
def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.expandtabs(4).split("\n")))
