"""Prints the values that a plan would change, or that an operation has changed."""

import shlex

from operations.bulk.rehearsal import Rehearsal
from operations.bulk.summary import FieldSummary, Summary
from operations.models import BulkOperation
from runs.corrections import narrowing
from trax.cli.arguments import flag
from trax.cli.terminal import Terminal

_ABSENT = "(absent)"


def show_rehearsal(rehearsal: Rehearsal, plan: BulkOperation, terminal: Terminal) -> None:
    if plan.is_counted_exactly and (rehearsal.failing or rehearsal.fields):
        terminal.say(rehearsal.in_words(plan.total))  # otherwise the plan's message says this
    for field in rehearsal.fields:
        # A retry or an undo has no filter to add to.
        _show_field(field, terminal, can_narrow=not plan.follows_id and len(field.values) > 1)
    reasons = [(each.count, each.reason) for each in rehearsal.reasons]
    if others := rehearsal.failing_for_other_reasons:
        reasons.append((others, "Other reasons"))
    terminal.table(("would fail", "reason"), reasons)
    _show_sample(rehearsal, "A sample of the rows that would change", terminal)
    problems = ((row.key, row.problem) for row in rehearsal.rows if row.problem)
    terminal.table(("id", "reason"), problems, "A sample of the rows that would fail")


def show_effects(effects: Summary, terminal: Terminal) -> None:
    for field in effects.fields:
        _show_field(field, terminal, can_narrow=False)
    _show_sample(effects, "A sample of the rows that changed", terminal)


def _show_field(field: FieldSummary, terminal: Terminal, *, can_narrow: bool) -> None:
    title = f"{field.field}: {field.in_words()}"
    columns: dict[str, list[object]] = {
        "rows": [each.count for each in field.values],
        "before": [each.before or _ABSENT for each in field.values],
        "after": [each.after or _ABSENT for each in field.values],
        "would fail": [each.failing or None for each in field.values],
        "for only these, add": [_flags(field, each.before) for each in field.values if can_narrow],
    }
    shown = {name: cells for name, cells in columns.items() if any(cells)}
    if shown:
        terminal.table(list(shown), zip(*shown.values(), strict=True), title)
    else:
        terminal.say()
        terminal.say(title, "bold")


def _flags(field: FieldSummary, value: str) -> str:
    conditions = narrowing(field.field, value, field.old_values).items()
    return shlex.join(part for name, [text] in conditions for part in (flag(name), text))


def _show_sample(summary: Summary, title: str, terminal: Terminal) -> None:
    changes = ((row.key, *change) for row in summary.rows for change in row.changes)
    terminal.table(("id", "field", "before", "after"), changes, title)
