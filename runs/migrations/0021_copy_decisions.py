"""Copies each decision to the checkpoints, with its id.

Each batch commits, and it starts after the last one that was copied, so this can be run again.
"""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations

BATCH = 20_000
COPY = """
    INSERT INTO trax_checkpoint (
        id, job_id, run_id, kind, name, occurrence, result, secrets, replayed, started_at, ended_at,
        returns_errors
    )
    SELECT id, (SELECT job_id FROM trax_run WHERE id = run_id), run_id, 'DECISION', question,
        occurrence, answer, '', replayed, decided_at, decided_at, false
    FROM trax_decision WHERE id > (SELECT coalesce(max(id), 0) FROM trax_checkpoint)
    ORDER BY id LIMIT %s
"""


def copy_decisions(apps: Any, schema_editor: Any) -> None:
    connection, checkpoint = schema_editor.connection, apps.get_model("runs", "Checkpoint")
    with connection.cursor() as cursor:
        cursor.execute(COPY, [BATCH])
        while cursor.rowcount:
            cursor.execute(COPY, [BATCH])
        for statement in connection.ops.sequence_reset_sql(no_style(), [checkpoint]):
            cursor.execute(statement)


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("runs", "0020_checkpoints")]
    operations = [migrations.RunPython(copy_decisions)]
