"""Judges an import's rows without writing them.

A row that would be created is kept in its checked form, so the import need not check it again.
"""

from collections.abc import Container, Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone

from manifests.models import JobSpec, Manifest
from manifests.trains.registry import definitions
from manifests.writes.editor import Editor, Intent, group_ids
from manifests.writes.idempotency import store_once
from manifests.writes.items import ManifestItem
from manifests.writes.merge import EDITABLE
from operations.actors import Actor
from operations.batches.items import Effect, Result
from operations.db import sql
from operations.db.shortcuts import non_defaults, unsaved
from runs.items import QueueItem, check_items, queue_once
from runs.models import QueueEntry

Columns = dict[str, Any]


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
            result.checked = _columns(manifest, EDITABLE) | {"group": group}
    return editor.results


def create_manifests(checked: Sequence[Columns], actor: Actor) -> list[Result]:
    now, manifests = timezone.now(), []
    groups: dict[str, str] = {}
    for columns in map(_with_datetimes, checked):
        groups.setdefault(columns["external_id"], columns.pop("group"))
        manifests.append(
            manifest := unsaved(Manifest, **columns, next_run_at=columns.get("run_at"))
        )
        manifest.skip_missed_slots(now)

    def store(new: list[Manifest]) -> None:
        ids = group_ids({groups[manifest.external_id] for manifest in new})
        for manifest in new:
            manifest.group_id = ids[groups[manifest.external_id]]
        sql.insert(new)

    return store_once(manifests, store, actor)


def preview_jobs(items: Sequence[QueueItem], actor: Actor, _: Container[str]) -> list[Result]:
    entries = check_items(items, actor)
    results = queue_once(entries, store=lambda _: None)
    for item, entry, result in zip(items, entries, results, strict=True):
        result.needs = item.train if result.succeeded else ""
        if result.effect == Effect.CREATED and isinstance(entry, QueueEntry):
            result.checked = _columns(
                entry, (*JobSpec.SPEC_FIELDS, *(["run_at"] if item.run_at else []))
            )
    return results


def create_jobs(checked: Sequence[Columns], actor: Actor) -> list[Result]:
    now = timezone.now()
    entries = [
        unsaved(QueueEntry, **{"created_at": now, "run_at": now} | _with_datetimes(each))
        for each in checked
    ]
    for entry in entries:
        entry.take_lane()
    return queue_once(entries, actor)


def _columns(row: JobSpec, names: Sequence[str]) -> Columns:
    columns = non_defaults(row, ("external_id", "fingerprint", *names))
    if "run_at" in columns:
        columns["run_at"] = columns["run_at"].isoformat()
    return columns


def _with_datetimes(columns: Columns) -> Columns:
    return columns | (
        {"run_at": datetime.fromisoformat(columns["run_at"])} if "run_at" in columns else {}
    )
