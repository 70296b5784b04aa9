"""Leaves one row for each job: its first entry's, with the settings of its last.

It works in batches that each commit, and can be run again if it is interrupted.
"""

from typing import Any

from django.db import migrations, transaction

_BATCH = 20_000
_SETTINGS = (
    "train_name", "input", "secrets", "fields_set", "priority", "max_retries", "timeout_seconds",
    "queue", "key", "was_lost",
)  # fmt: skip
_IN_BATCH = "FROM trax_repeated WHERE id >= %(low)s AND id < %(high)s"
# A job is written in the commit that deletes its last entry, so a second pass finds nothing to do.
_STATEMENTS = (
    f"""
    UPDATE trax_job SET {", ".join(f"{name} = last.{name}" for name in _SETTINGS)}
    FROM (SELECT id, first_id {_IN_BATCH} AND id = last_id) repeated JOIN trax_job last USING (id)
    WHERE trax_job.id = first_id
    """,
    f"DELETE FROM trax_job WHERE id IN (SELECT id {_IN_BATCH} AND id > first_id)",
)


def merge_attempts(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    with connection.cursor() as cursor:
        high = 0
        while True:
            cursor.execute("SELECT min(id) FROM trax_repeated WHERE id >= %s", [high])
            if (low := cursor.fetchone()[0]) is None:
                return
            high = low + _BATCH
            with transaction.atomic(using=connection.alias):
                for statement in _STATEMENTS:
                    cursor.execute(statement, {"low": low, "high": high})


class Migration(migrations.Migration):
    atomic = False
    dependencies = (("runs", "0015_copy_attempts"),)

    operations = (migrations.RunPython(merge_attempts),)
