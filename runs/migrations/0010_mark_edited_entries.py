import json
from typing import Any

from django.db import migrations


def mark_edited_entries(apps: Any, schema_editor: Any) -> None:
    """Mark the waiting entries that were edited after an operation queued them.

    An undo of that operation then leaves them alone. The work follows the number of stored edits,
    and each batch commits, so it can be run again.
    """
    alias = schema_editor.connection.alias
    batches = apps.get_model("operations", "Batch").objects.using(alias)
    entries = apps.get_model("runs", "QueueEntry").objects.using(alias)
    edits = batches.filter(operation__kind="EDIT").exclude(changes="[]")
    for pk, at in list(edits.values_list("pk", "operation__advanced_at")):
        changes = json.loads(batches.values_list("changes", flat=True).get(pk=pk))
        edited = entries.filter(pk__in=[entry_id for entry_id, _ in changes], status="QUEUED")
        edited.filter(operation__started_at__lt=at).update(edited_at=at)


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("runs", "0009_edits_and_cancels"), ("operations", "0009_touched_trains")]
    operations = [migrations.RunPython(mark_edited_entries, migrations.RunPython.noop)]
