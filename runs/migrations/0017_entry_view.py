"""Drops what the jobs' table kept for entries, and lists those through a view.

A later migration that alters one of the view's three tables must drop the view first, and then call
`create_view`, since SQLite alters a table by making it anew.
"""

from typing import Any

from django.db import migrations, models

_ATTEMPT = ("retries_used", "postponements", "by_operator", "ask_afresh", "replay_of")
_ALIKE = (
    "job_id", "train_name", "manifest_id", "external_id", "input", "priority", "queue", "key",
    "created_at", "run_at", "is_canary", "operation_id", *_ATTEMPT,
)  # fmt: skip
_OF_WAITING = {
    "id": "own.id",
    "run_id": "CAST(NULL AS bigint)",
    "run_state": "CAST(NULL AS varchar)",
    "secrets": "CAST(NULL AS text)",
    "fields_set": "CAST(NULL AS text)",
    "left_queue_at": "own.withdrawn_at",
    "edited_at": "own.edited_at",
    "superseded_by": "own.superseded_by",
}
_OF_RUNS = _OF_WAITING | {
    "run_id": "own.id",
    "run_state": "own.state",
    "secrets": "own.secrets",
    "fields_set": "own.fields_set",
    "left_queue_at": "own.started_at",
    "edited_at": "CAST(NULL AS timestamptz)",
    "superseded_by": "CAST(NULL AS bigint)",
}
# Each is a table, a condition, a status and the columns that are not simply the table's own.
_PARTS = (
    ("trax_waiting_entry", "own.withdrawn_at IS NULL", "QUEUED", _OF_WAITING),
    ("trax_waiting_entry", "own.withdrawn_at IS NOT NULL", "CANCELLED", _OF_WAITING),
    ("trax_run", "own.entry_id IS NULL", "DISPATCHED", _OF_RUNS | {"id": "own.job_id"}),
    ("trax_run", "own.entry_id IS NOT NULL", "DISPATCHED", _OF_RUNS | {"id": "own.entry_id"}),
)
_ELSE_THE_JOBS = {
    "external_id", "input", "secrets", "fields_set", "priority", "queue", "key", "created_at", "run_at",
}  # fmt: skip
_THE_JOBS = ("max_retries", "timeout_seconds", "parent_id", "middleware_context")
# A job's row is deleted only with its attempts, so an outer join finds the same as an inner one. It
# lets the database leave the join out if no column of the job is read.
# Without the `+ 0`, PostgreSQL sees in the runs' index on `job_id` only an order for this join. It
# misses that this is also the order of first entries' ids, and sorts every run to show one page.
_JOIN = "LEFT JOIN trax_job job ON job.id = own.job_id + 0"
# PostgreSQL reads a common train's entries in order of id, and sorts a rare train's. SQLite cannot
# tell the two apart, and so needs indexes that serve both.
_SQLITE_INDEXES = {
    "trax_listed_waiting_train": "trax_waiting_entry (train_name, id)",
    "trax_listed_run_train": "trax_run (train_name, entry_id, job_id)",
    "trax_listed_run_manifest": "trax_run (manifest_id, entry_id, job_id) WHERE manifest_id IS NOT NULL",
}


def _listed(columns: dict[str, str]) -> str:
    return ", ".join(f'{value} AS "{name}"' for name, value in columns.items())


def _with_job(columns: dict[str, str]) -> str:
    joined = {
        name: f"coalesce({value}, job.{name})" if name in _ELSE_THE_JOBS else value
        for name, value in columns.items()
    }
    joined["fingerprint"] = f"CASE WHEN {columns['id']} = job.id THEN job.fingerprint ELSE '' END"
    return _listed(joined | {name: f"job.{name}" for name in _THE_JOBS})


def create_view(apps: Any, schema_editor: Any) -> None:
    """Both databases can merge the parts in order of id, but only from the shape that each is given.

    PostgreSQL needs parts with no join or condition of their own, and SQLite a bare UNION ALL.
    """
    is_postgresql, parts = schema_editor.connection.vendor == "postgresql", []
    for table, condition, status, special in _PARTS:
        columns = special | {name: f"own.{name}" for name in _ALIKE}
        columns["status"] = f"CAST('{status}' AS varchar)"
        parts.append(
            f"SELECT {_listed(columns)}, {condition} AS is_listed FROM {table} own"
            if is_postgresql
            else f"SELECT {_with_job(columns)} FROM {table} own {_JOIN} WHERE {condition}"
        )
    query = " UNION ALL ".join(parts)
    if is_postgresql:
        outer = _with_job({name: f"own.{name}" for name in columns})
        query = f"SELECT {outer} FROM ({query}) own {_JOIN} WHERE is_listed"
    else:
        for name, definition in _SQLITE_INDEXES.items():
            schema_editor.execute(f"CREATE INDEX IF NOT EXISTS {name} ON {definition}")
    schema_editor.execute(f"CREATE VIEW trax_queue_entry AS {query}")


def _run_on(vendor: str, *statements: str) -> migrations.RunPython:
    def run(apps: Any, schema_editor: Any) -> None:
        if schema_editor.connection.vendor == vendor:
            for statement in statements:
                schema_editor.execute(statement)

    return migrations.RunPython(run)


# When SQLite makes a table anew, its sequence falls back to the highest id that is left. It would then
# hand out the ids of pruned entries again, and those of later entries, which are no longer in the table.
_SAVE_SEQUENCE = (
    "INSERT INTO sqlite_sequence SELECT 'trax_saved', seq FROM sqlite_sequence WHERE name = 'trax_job'",
)
_RESTORE_SEQUENCE = (
    "DELETE FROM sqlite_sequence WHERE name = 'trax_job'",
    "UPDATE sqlite_sequence SET name = 'trax_job' WHERE name = 'trax_saved'",
)


class Migration(migrations.Migration):
    dependencies = (("runs", "0016_merge_attempts"),)

    operations = (
        migrations.RunSQL("DROP TABLE trax_repeated"),
        _run_on("sqlite", *_SAVE_SEQUENCE),
        *(
            migrations.RemoveIndex("job", f"trax_entry_{name}")
            for name in ("lane", "lane_key", "withdrawn", "job", "operation")
        ),
        migrations.RemoveConstraint("job", "trax_entry_one_queued"),
        migrations.RemoveConstraint("job", "trax_entry_left_time"),
        *(
            migrations.RemoveField("job", name)
            for name in (
                *_ATTEMPT,
                "operation",
                "status",
                "lane",
                "left_queue_at",
                "edited_at",
                "superseded_by",
            )
        ),
        migrations.RenameField("job", "job_key", "idempotency_key"),
        migrations.RenameField("job", "captured", "middleware_context"),
        migrations.AddField(
            "run", "failure_exception_path", models.TextField(blank=True, null=True)
        ),
        migrations.CreateModel(
            "QueueEntry",
            [("id", models.BigIntegerField(primary_key=True, serialize=False))],
            {
                "db_table": "trax_queue_entry",
                "managed": False,
                "verbose_name_plural": "queue entries",
                "default_permissions": ("view", "add", "change"),
            },
        ),
        migrations.RunPython(create_view),
        _run_on("sqlite", *_RESTORE_SEQUENCE),
        _run_on("postgresql", "ANALYZE trax_job, trax_waiting_entry, trax_run"),
    )
