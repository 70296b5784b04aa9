"""Judges an import's rows without writing them.

A row that would be created is kept in its checked form, so the import need not check it again.
"""

from collections.abc import Container, Sequence
from datetime import datetime
from typing import Any

from manifests.models import Manifest
from manifests.trains.registry import definitions
from manifests.writes.editor import Editor, Intent, group_ids
from manifests.writes.idempotency import refusal_of_new_input, store_once
from manifests.writes.items import ManifestItem
from manifests.writes.merge import EDITABLE
from operations import clock
from operations.actors import Actor
from operations.batches.items import Effect, Result
from operations.db import many_rows
from runs.items import QueueItem, check_items, queue_checked
from runs.models import NewJob

Columns = dict[str, Any]

_DEFAULTS = vars(Manifest())


def preview_manifests(
    items: Sequence[ManifestItem], actor: Actor, earlier: Container[str]
) -> list[Result]:
    editor = Editor(items, actor, Intent.UPSERT, previewing=earlier)
    for item, result in zip(items, editor.results, strict=True):
        if not result.succeeded:
            continue
        manifest, group = editor.outcome_for(item.ref)
        result.needs = manifest.train_name if manifest.train_name in definitions else ""
        if result.effect == Effect.CREATED and not item.depends_on:
            result.checked = _columns(manifest) | {"group": group}
    return editor.results


def create_manifests(checked: Sequence[Columns], actor: Actor) -> list[Result]:
    now, manifests = clock.now(), []
    groups: dict[str, str] = {}
    for columns in map(_with_datetimes, checked):
        groups.setdefault(columns["external_id"], columns.pop("group"))
        manifests.append(manifest := Manifest(**columns, next_run_at=columns.get("run_at")))
        manifest.skip_missed_slots(now)

    def store(new: list[Manifest]) -> None:
        ids = group_ids({groups[manifest.external_id] for manifest in new})
        for manifest in new:
            manifest.group_id = ids[groups[manifest.external_id]]
        many_rows.insert(new)

    return store_once(manifests, store, actor)


def preview_jobs(items: Sequence[QueueItem], actor: Actor, _: Container[str]) -> list[Result]:
    jobs = check_items(items, actor)
    results = queue_checked(jobs, dry_run=True)
    for item, job, result in zip(items, jobs, results, strict=True):
        result.needs = item.train if result.succeeded else ""
        if result.effect == Effect.CREATED and isinstance(job, NewJob):
            values, defaults = job._asdict().items(), NewJob._field_defaults
            columns = {name: value for name, value in values if value != defaults.get(name)}
            result.checked = _as_json({"external_id": columns.pop("ref"), **columns})
    return results


def write_jobs(items: Sequence[QueueItem], actor: Actor) -> list[Result]:
    """On a runner's thread, where middleware has no request to capture anything from."""
    return queue_checked(check_items(items, actor))


def create_jobs(checked: Sequence[Columns], actor: Actor) -> list[Result]:
    refusal = refusal_of_new_input(actor)
    rows = map(_with_datetimes, checked)
    jobs = [NewJob(columns.pop("external_id"), **columns) for columns in rows]
    return queue_checked([refusal(job.train_name) or job for job in jobs])


def _columns(manifest: Manifest) -> Columns:
    """Only those that differ from a new manifest's, which keeps a large plan small."""
    values = {name: getattr(manifest, name) for name in ("external_id", "fingerprint", *EDITABLE)}
    return _as_json({name: value for name, value in values.items() if value != _DEFAULTS[name]})


def _as_json(columns: Columns) -> Columns:
    return columns | ({"run_at": columns["run_at"].isoformat()} if "run_at" in columns else {})


def _with_datetimes(columns: Columns) -> Columns:
    return columns | (
        {"run_at": datetime.fromisoformat(columns["run_at"])} if "run_at" in columns else {}
    )
