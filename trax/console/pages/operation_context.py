"""What the pages of a plan and of an operation show."""

from collections.abc import Callable, Container
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.forms.utils import pretty_name
from django.http import QueryDict

from operations.actors import Actor, permission
from operations.bulk import canary, forecast, pace, plans, progress
from operations.bulk.access import action_options, effects_of, rehearsal_of, visible_operations
from operations.bulk.kinds import Kind, kind_named, kinds
from operations.bulk.lifecycle import can_move
from operations.bulk.options import CANARY, FULL_SPEED, PACE, OptionField
from operations.bulk.retry_and_undo import is_theirs_to_follow
from operations.bulk.summary import FieldSummary, Summary
from operations.imports import preview
from operations.imports.readers.options import Reading
from operations.models import BulkFailure, BulkOperation, Status
from trax.console.base import cells
from trax.console.base.bars import segments
from trax.console.base.correction_pages import change_url
from trax.console.base.list_pages import ListPages
from trax.console.base.option_forms import OptionsForm, useful_options
from trax.console.base.planning_pages import has_steps, options_url
from trax.console.base.returning import with_back
from trax.console.base.sites import model_admin_of
from trax.console.base.tables import Table, plain_table
from trax.console.pages.operation_words import chosen_in_words, failed_as, message
from trax.core import clock

_TOP_REASONS, _FIRST_FAILURES = 10, 10
# In the order in which they are drawn.
_JOB_STATES = ("completed", "failed", "retrying", "cancelled", "running", "suspended", "waiting")


def plan_context(plan: BulkOperation, actor: Actor, back: str) -> dict[str, Any]:
    """`back` is the page that the plan was made from, if that is known."""
    kind = kind_named(plan.kind)
    rehearsal = rehearsal_of(forecast.refreshed(plan, actor), actor)
    may_view = _may_view_rows(kind, actor)
    options = useful_options(kind.unplanned_options.values(), plans.rows_in_chunks(plan, actor))
    return {
        "kind": kind,
        "message": message(plan),
        "chosen": chosen_in_words([plan], actor)[plan.pk],
        "preview": [(name, plan.preview[name]) for name in progress.PREVIEW if plan.preview],
        "reading": plan.reading and str(Reading.model_validate(plan.reading)),
        "import_sample": preview.sample(plan, actor) if preview.has_rows(plan) else None,
        "sample": _sample(plan, kind, actor) if may_view and not kind.is_import else None,
        "form": OptionsForm([*options, *full_speed_option(plan)], initial=plan.all_options),
        "back_url": back or _origin(plan, kind),
        "change_url": with_back(change_url(plan, kind), back),
        "redo_url": with_back(_redo_url(plan, kind, actor), back),
        "confirm_url": with_back(cells.page_url(BulkOperation, "confirm", plan.pk), back),
        "planned": _chosen_options(plan, actor, but=kind.unplanned_options),
        "rehearsal": rehearsal,
        "counts_in_words": rehearsal and rehearsal.in_words(plan.total),
        "untried": plan.total - rehearsal.tried if rehearsal else plan.total,
        "summary": _summary(
            rehearsal, plan, actor, lambda *only: with_back(change_url(plan, kind, only), back)
        ),
    }


def _redo_url(plan: BulkOperation, kind: Kind, actor: Actor) -> str:
    """The form on which a plain requeue of jobs that have stored steps can go back to one."""
    conditions = plan.filter.get(kind.listing.name)
    if conditions is None or plan.follows_id or any(map(plan.options.get, kind.planned_options)):
        return ""
    chunks = plans.rows_in_chunks(plan, actor) if "redo" in kind.planned_options else ()
    return options_url(kind, conditions) if any(has_steps(kind, it) for it in chunks) else ""


def full_speed_option(operation: BulkOperation) -> list[OptionField]:
    return [FULL_SPEED] if operation.per_second else []


def _may_view_rows(kind: Kind, actor: Actor) -> bool:
    listing = kind.listing
    return actor.can(*listing.view_permissions) or actor.can(permission("change", listing.model))


def _summary(
    summary: Summary | None,
    operation: BulkOperation,
    actor: Actor,
    narrowed_url: Callable[[FieldSummary, str], str] = lambda field, value: "",
) -> dict[str, Any] | None:
    """The context of `operations/summary.html`."""
    kind = kinds.get(operation.kind)
    if not (kind and summary and _may_view_rows(kind, actor)):
        return None
    rows = [(cells.link(kind.listing.model, row.key), row) for row in summary.rows]
    return {
        "fields": [
            (field, [(each, narrowed_url(field, each.before)) for each in field.values])
            for field in summary.fields
        ],
        "changes": [(key, row.changes) for key, row in rows if not row.problem],
        "problems": [(key, row.problem) for key, row in rows if row.problem],
    }


def _sample(plan: BulkOperation, kind: Kind, actor: Actor) -> Table:
    rows, model = plans.sample(plan, actor), kind.listing.model
    owner = model_admin_of(model)
    if isinstance(owner, ListPages):
        return owner.table(rows, actor)
    return plain_table(list(rows), model)


def _origin(plan: BulkOperation, kind: Kind) -> str:
    if plan.follows_id:
        return cells.page_url(BulkOperation, "change", plan.follows_id)
    model = kind.listing.model
    conditions = plan.filter.get(kind.listing.name, {})
    conditions = {name: value for name, value in conditions.items() if name != "ids"}
    return cells.list_url(model if model_admin_of(model) else BulkOperation, **conditions)


def operation_context(operation: BulkOperation, actor: Actor) -> dict[str, Any]:
    jobs = progress.job_counts([operation]).get(operation.pk)
    labels = progress.job_labels(operation)
    counts = {name: jobs.by_state()[name] for name in _JOB_STATES if name in labels} if jobs else {}
    has_failed_jobs = bool(counts.get("failed"))
    controls = _controls(operation, actor)
    reasons = progress.reasons([operation])[operation.pk] if operation.failed else []
    followers = operation.followers.all() & visible_operations(actor)
    return {
        "state": badge(operation, has_failed_jobs=has_failed_jobs),
        "has_failed_jobs": has_failed_jobs,
        "failed_label": labels.get("failed"),
        "kind": kinds.get(operation.kind),
        "failed_as": failed_as(operation),
        "pace_in_words": pace.in_words(operation.per_second),
        "message": message(operation),
        "chosen": chosen_in_words([operation], actor)[operation.pk],
        "percent": 100 * operation.cursor // operation.total if operation.total else 100,
        "remaining": operation.total - operation.cursor,
        "rate": None if operation.status == Status.PAUSED else progress.rate(operation),
        "seconds_left": progress.seconds_left(operation),
        "took": ((operation.finished_at or clock.now()) - operation.started_at).total_seconds(),
        "jobs": jobs,
        "job_counts": [(name, labels[name], count) for name, count in counts.items()],
        "job_bar": segments(counts, jobs.total) if jobs else [],
        "reasons": reasons[:_TOP_REASONS],
        "failed_for_other_reasons": sum(each.count for each in reasons[_TOP_REASONS:]),
        "failures": linked(operation, list(operation.failures.all()[:_FIRST_FAILURES])),
        "has_rows": preview.has_rows(operation),
        "reading": operation.reading and str(Reading.model_validate(operation.reading)),
        "followers": followers.listed(),
        "controls": controls,
        "canary": canary.result(operation),
        "pace": _pace_form(operation, is_enabled="resume" in controls),
        "options": _chosen_options(operation, actor),
        "summary": _summary(effects_of(operation, actor), operation, actor),
        "is_live": operation.status not in {Status.FINISHED, Status.CANCELED}
        or bool(jobs and jobs.unfinished),
    }


def brake_context(operation: BulkOperation, posted: QueryDict) -> dict[str, Any]:
    """The question that comes before a braked operation goes on."""
    initial = {
        CANARY.name: operation.canary,
        PACE.name: posted.get(PACE.name) or operation.per_second,
        FULL_SPEED.name: FULL_SPEED.name in posted,
    }
    options = [
        replace(CANARY, placeholder=""),
        _kept_pace(operation),
        *full_speed_option(operation),
    ]
    return {
        "message": message(operation),
        "remaining": operation.total - operation.cursor,
        "form": OptionsForm(options, initial=initial),
    }


def _pace_form(operation: BulkOperation, *, is_enabled: bool) -> OptionsForm:
    form = OptionsForm([_kept_pace(operation), FULL_SPEED])
    form.fields[PACE.name].disabled = not is_enabled
    form.fields[FULL_SPEED.name].disabled = not (is_enabled and operation.per_second)
    return form


def _kept_pace(operation: BulkOperation) -> OptionField:
    """The pace of a resume. Left blank, it stays as it is."""
    current = operation.per_second
    return replace(PACE, placeholder=f"{current:.10g}") if current else PACE


def _chosen_options(
    operation: BulkOperation, actor: Actor, but: Container[str] = ()
) -> list[tuple[str, Any]]:
    """The label and value of each of its kind's options that is set."""
    kind = kinds.get(operation.kind)
    fields = kind.option_fields if kind else {}
    if operation.is_custom:
        chosen = [*(action_options(operation, actor) or {}).items()]
        chosen = [(pretty_name(name), "No" if value is False else value) for name, value in chosen]
        chosen.append(("note", operation.options.get("note")))
    else:
        chosen = [*operation.shown_options.items()]
    return [
        (fields[name].label, _in_words(value, fields[name].type))
        if name in fields
        else (name, _in_words(value, str))
        for name, value in chosen
        if value is not None and value is not False and name not in but
    ]


def _in_words(value: Any, of_type: type) -> Any:
    if of_type is datetime:
        return cells.local_time(datetime.fromisoformat(value))
    if of_type is tuple:
        return "\n".join(value)
    return "Yes" if value is True else value


def badge(operation: BulkOperation, *, has_failed_jobs: bool) -> str:
    if operation.status == Status.FINISHED and has_failed_jobs:
        return cells.badge("partly", "Finished, but jobs failed")
    if operation.status == Status.FINISHED and operation.failed:
        return cells.badge("partly", "Finished with failures")
    return cells.badge(operation.status, operation.get_status_display())


def linked(operation: BulkOperation, failures: list[BulkFailure]) -> list[tuple[str, ...]]:
    """Each failure's row with the reason. For an import, its line, the reason and its ref."""
    if operation.is_import and failures:
        return [
            (each.key, each.reason, ref) for each, ref in preview.with_refs(operation, failures)
        ]
    kind = kinds.get(operation.kind)
    if kind is None:
        return [(failure.key, failure.reason) for failure in failures]
    return [(cells.link(kind.listing.model, each.key), each.reason) for each in failures]


def may_control(operation: BulkOperation, actor: Actor) -> bool:
    kind = kinds.get(operation.kind)
    return actor.is_administrator or bool(kind and actor.can(*kind.permissions))


def _controls(operation: BulkOperation, actor: Actor) -> list[str]:
    """Name the buttons to enable. Each action checks its own rules again when used."""
    kind = kinds.get(operation.kind)
    if not may_control(operation, actor):
        return []
    undo = kind.undo if kind else None
    may_follow = operation.has_ended and kind and is_theirs_to_follow(operation, kind, actor)
    offered = {
        "pause": can_move(operation, Status.PAUSED),
        "resume": can_move(operation, Status.RUNNING),
        "stop": can_move(operation, Status.CANCELED),
        "retry": may_follow and operation.failed,
        "undo": may_follow and undo and actor.can(*undo.permissions) and operation.changed,
    }
    return [name for name, is_offered in offered.items() if is_offered]
