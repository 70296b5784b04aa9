"""Leaves one row for each job: its first entry's, with the settings of its last.

It works in batches that each commit, and can be run again if it is interrupted.
"""

from typing import Any

from django.db import migrations, transaction

_BATCH = 20_000
_SETTINGS = (
    "train_name, input, secrets, fields_set, priority, max_retries, timeout_seconds, queue, key,"
    " was_lost"
)
# The last step gave each later entry a run or a waiting entry, which names its job.
_REPEATED = """
    SELECT job_id FROM trax_run WHERE entry_id >= %(low)s AND entry_id < %(high)s
    UNION SELECT job_id FROM trax_waiting_entry WHERE id >= %(low)s AND id < %(high)s AND id > job_id
"""
_STATEMENTS = (
    f"""
    UPDATE trax_job SET ({_SETTINGS}) = (
        SELECT {_SETTINGS} FROM trax_job last
        WHERE id = (SELECT max(id) FROM trax_job own WHERE own.job_key = trax_job.job_key)
    )
    WHERE id IN ({_REPEATED})
    """,
    """
    DELETE FROM trax_job WHERE id >= %(low)s AND id < %(high)s AND id IN (
        SELECT entry_id FROM trax_run WHERE entry_id >= %(low)s AND entry_id < %(high)s
        UNION SELECT id FROM trax_waiting_entry WHERE id >= %(low)s AND id < %(high)s AND id > job_id
    )
    """,
)


def merge_attempts(apps: Any, schema_editor: Any) -> None:
    """It goes by ascending id, so a job's last entry is still there whenever its row is written."""
    connection = schema_editor.connection
    with connection.cursor() as cursor:
        high = 0
        while True:
            cursor.execute("SELECT min(id) FROM trax_job WHERE id >= %s", [high])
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
