"""Priorities now reach 100, so a canary's rank moves from 32 to 101, wherever a lane is stored."""

import json
import re
from typing import Any

from django.db import migrations
from django.db.models import Q, Value
from django.db.models.functions import Concat, StrIndex, Substr

_OLD, _NEW = ":32:", ":101:"


def move_entries(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("runs", "QueueEntry").objects.using(schema_editor.connection.alias)
    canaries = entries.filter(lane__regex=f"^[0-9]+{_OLD}")
    at = StrIndex("lane", Value(_OLD))
    canaries.update(lane=Concat(Substr("lane", 1, at - 1), Value(_NEW), Substr("lane", at + 4)))


def move_undo_data(apps: Any, schema_editor: Any) -> None:
    batches = apps.get_model("operations", "Batch").objects.using(schema_editor.connection.alias)
    triggers = batches.filter(Q(operation__kind="TRIGGER") | Q(operation__source="CUSTOM"))
    for pk in list(triggers.filter(changes__contains=_OLD).values_list("pk", flat=True)):
        changes = json.loads(batches.get(pk=pk).changes)
        for _, undo in changes:
            _move(undo)
        batches.filter(pk=pk).update(changes=json.dumps(changes))
    # An undo that has been planned holds a copy, and so does a retry of one.
    undos = batches.filter(operation__source="UNDO", payloads__contains=_OLD)
    for pk in list(undos.values_list("pk", flat=True)):
        payloads = json.loads(batches.get(pk=pk).payloads)
        for undo in payloads:
            _move(undo)
        batches.filter(pk=pk).update(payloads=json.dumps(payloads))


def _move(undo: Any) -> None:
    if not isinstance(undo, dict) or "left" not in undo:  # not a trigger's
        return
    undo["left"] = _moved(undo["left"], fields_before_rank=5)
    if before := undo.get("before"):
        before["lane"] = _moved(before["lane"], fields_before_rank=1)


def _moved(text: str, fields_before_rank: int) -> str:
    return re.sub(rf"^((?:[^:]*:){{{fields_before_rank}}})32:", r"\g<1>101:", text)


def keep_limits(apps: Any, schema_editor: Any) -> None:
    """Until code could set a limit, each one was an operator's."""
    trains = apps.get_model("manifests", "Train").objects.using(schema_editor.connection.alias)
    trains.exclude(max_active_jobs=None).update(limit_is_overridden=True)


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0004_queues_and_keys"),
        ("manifests", "0003_queues_and_keys"),
        ("operations", "0004_drop_option_columns"),
    ]
    operations = [
        migrations.RunPython(move_entries),
        migrations.RunPython(move_undo_data),
        migrations.RunPython(keep_limits),
    ]
