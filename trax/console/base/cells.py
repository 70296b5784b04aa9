"""Formats values for the console's pages. Whatever is marked safe here is escaped here."""

import json
import re
from contextlib import suppress
from datetime import datetime
from enum import Enum
from typing import Any, TypeGuard
from urllib.parse import urlencode

from django.contrib.admin.utils import quote
from django.db.models import Model
from django.urls import NoReverseMatch, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import Truncator

from runs.claims import WaitReason
from runs.waiting import Wait
from trax.console.base.sites import current_site
from trax.core import clock
from trax.core.db.json_text import dump_json
from trax.core.text import percentage, rounded, time_taken

NOTHING = "—"
EXCERPT_LENGTH = 200
_ONE_LINE = 26  # characters, above which a name in a table may wrap
# What is in quotes is a user's own text, which may have been cut short.
_QUOTED_OR_UTC = re.compile(
    r'“[^”]*”?|"(?:[^"\\]|\\.)*"?|(?P<time>\d{4}-\d\d-\d\d \d\d(?::\d\d){1,2}) UTC'
)
_WAITS_FOR_A_TIME = {
    WaitReason.NOT_DUE: "Due {}.",
    WaitReason.RETRY_TIME: "A retry is due {}.",
    WaitReason.POSTPONED: "Postponed, and due {}.",
}


def page_url(model: type[Model], page: str, *arguments: Any) -> str:
    route = f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}"
    return reverse(
        route, args=[quote(argument) for argument in arguments], current_app=current_site().name
    )


def row_url(row: Model) -> str:
    return page_url(type(row), "change", row.pk)


def list_url(model: type[Model], **conditions: Any) -> str:
    return page_url(model, "changelist") + query_string(conditions)


def query_string(conditions: dict[str, Any]) -> str:
    query = urlencode({name: _parameter(value) for name, value in conditions.items()}, doseq=True)
    return f"?{query}" if query else ""


def _parameter(value: Any) -> str | list[str]:
    match value:
        case [str(), *_]:  # a filter that is repeated
            return list(value)
        case datetime():
            return value.isoformat()
        case list():
            return ",".join(map(str, value))
        case Enum() | bool():
            return str(value).lower()
    return str(value)


def anchor(url: str, text: Any) -> str:
    return format_html('<a href="{}">{}</a>', url, text)


def link(model: type[Model], pk: Any, text: Any = None) -> str:
    if pk is None:
        return NOTHING
    text = pk if text is None else text
    try:
        return anchor(page_url(model, "change", pk), text)
    except NoReverseMatch:  # a host project's model need not be in the admin
        return format_html("{}", text)


def job_url(job_id: int) -> str:
    return reverse("admin:trax_job_change", args=[job_id], current_app=current_site().name)


def badge(state: str, label: str = "") -> str:
    """Render a state as a badge. The style sheet picks its colour."""
    label = label or getattr(state, "label", "") or state.replace("_", " ").capitalize()
    return format_html('<span class="badge" data-state="{}">{}</span>', state.lower(), label)


def alarming(figure: str) -> str:
    return format_html('<span class="alarming">{}</span>', figure)


def wait(why: Wait, words: str = "") -> str:
    """Why something waits, as a link to what holds it. `words` replace its message."""
    words = words or with_local_times(why.message)
    if isinstance(why.holder, Model):
        words = anchor(row_url(why.holder), words)
    elif why.holder:
        words = anchor(list_url(why.holder), words)
    return format_html('<span class="wait" data-state="{}">{}</span>', wait_tone(why), words)


def short_wait(why: Wait | None, when: str = "") -> str:
    """`wait` for a table. `when` replaces a time that another column gives."""
    if why is None:
        return NOTHING
    if pattern := _WAITS_FOR_A_TIME.get(why.reason):
        return wait(why, format_html(pattern, when or ago(why.until)))
    return wait(why)


def wait_tone(why: Wait) -> str:
    return "held" if why.needs_operator else "waiting"


def excerpt(text: str) -> str:
    return format_html('<span class="excerpt" title="{0}">{0}</span>', text) if text else NOTHING


def labelled(label: str, value: Any) -> str:
    """For a value that is unclear without its column's heading, which a phone leaves out."""
    return format_html('<span data-label="{}">{}</span>', label, value)


def name(text: str) -> str:
    """A name in a table. A long one is cut at two lines, so that the other columns stay in view."""
    if len(text) <= _ONE_LINE:
        return text
    return format_html('<span class="name" title="{0}">{0}</span>', text)


def ref(text: str | None) -> str:
    return format_html('<span class="ref" title="{0}">{0}</span>', text) if text else NOTHING


def short_input(text: str) -> str:
    """Masked JSON on one line. The text may have been cut short."""
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text or "{}"), dict):
            text = ", ".join(f"{name}={dump_json(value)}" for name, value in data.items())
    if not text:
        return NOTHING
    shown = Truncator(text).chars(EXCERPT_LENGTH)
    return format_html('<code class="excerpt" title="{0}">{0}</code>', shown)


def who(row: Any) -> str:
    """The actor of an operation or an audit entry, with the user's name if there is one."""
    if not (username := row.get_username()):
        return str(row.actor)
    return format_html('{} <span class="quiet">({})</span>', username, row.actor)


def number(count: float | None) -> str:
    return NOTHING if count is None else rounded(count)


def duration(seconds: float | None) -> str:
    return NOTHING if seconds is None else time_taken(seconds)


def share(fraction: float | None) -> str:
    return NOTHING if fraction is None else percentage(fraction)


def _is_a_date(at: datetime | None) -> TypeGuard[datetime]:
    """A job that waits with no timeout is due at the end of time."""
    return bool(at and at < clock.END_OF_TIME)


def ago(at: datetime | None) -> str:
    if not _is_a_date(at):
        return NOTHING
    seconds = (clock.now() - at).total_seconds()
    words = ("{} ago" if seconds > 0 else "in {}").format(time_taken(abs(seconds), units=1))
    words = words if abs(seconds) >= 1 else "now"
    return format_html(
        '<time datetime="{}" title="{}">{}</time>', at.isoformat(), local_time(at), words
    )


def local_time(at: datetime) -> str:
    return f"{timezone.localtime(at):%Y-%m-%d %H:%M:%S %Z}"


def with_local_times(sentence: str) -> str:
    """Trax's own sentences give times in UTC, but a page gives all in the site's time zone."""

    def local(found: re.Match[str]) -> str:
        with suppress(ValueError, OverflowError):
            return local_time(datetime.fromisoformat(f"{found['time']}Z"))
        return found[0]

    return _QUOTED_OR_UTC.sub(lambda found: local(found) if found["time"] else found[0], sentence)


def moment(at: datetime | None) -> str:
    return (
        format_html('{} <span class="quiet age">({})</span>', local_time(at), ago(at))
        if _is_a_date(at)
        else NOTHING
    )


def indented(text: str) -> str:
    """Stored JSON, laid out to be read."""
    return json.dumps(json.loads(text), indent=2, ensure_ascii=False) if text else ""
