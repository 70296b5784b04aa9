"""Copies what each entry says of its attempt to its waiting entry, or to its run.

It works in batches that each commit, and only reads the old entries, so it can be run again if it is
interrupted. The run of a job's only attempt, which no operator asked for, is not written at all.
"""

import json
from typing import Any

from django.db import migrations, transaction

_BATCH = 20_000
_ATTEMPT = "retries_used, postponements, by_operator, ask_afresh, replay_of, operation_id"
# A table for this step and the next, which lists the entries of each job that has several. A job can
# have only one queued entry, so any other is left out. It becomes a job of its own, and still runs.
_FIND_REPEATED = (
    "DROP TABLE IF EXISTS trax_repeated",
    """
    CREATE TABLE trax_repeated AS SELECT * FROM (
        SELECT id, min(id) OVER job first_id, max(id) OVER job last_id FROM trax_job entry
        WHERE status <> 'QUEUED' OR NOT EXISTS (
            SELECT 1 FROM trax_job WHERE job_key = entry.job_key AND id < entry.id
                AND left_queue_at IS NULL
        )
        WINDOW job AS (PARTITION BY job_key)
    ) entries WHERE first_id < last_id
    """,
    "CREATE UNIQUE INDEX trax_repeated_id ON trax_repeated (id)",
)
# A lane was the text GROUP:RANK…, where the rank 101 stood for a canary.
_ENTRIES = """
    SELECT entry.*, coalesce(first_id, entry.id) first_id, last_id,
        CAST(substr(lane, 1, {find}(lane, ':') - 1) AS bigint) group_id,
        substr(lane, {find}(lane, ':') + 1, 3) = '101' is_canary
    FROM trax_job entry LEFT JOIN trax_repeated repeated
        ON repeated.id = entry.id AND repeated.id >= %(low)s AND repeated.id < %(high)s
    WHERE entry.id >= %(low)s AND entry.id < %(high)s
"""
_DIFFERS = """(
    SELECT (input, secrets, fields_set, priority, queue, train_name)
        <> (old.input, old.secrets, old.fields_set, old.priority, old.queue, old.train_name)
    FROM trax_job WHERE id = old.last_id
)"""
_STATEMENTS = (
    f"""
    INSERT INTO trax_waiting_entry (
        id, job_id, external_id, input, withdrawn_at, manifest_id, train_name, queue, group_id,
        priority, is_canary, key, created_at, run_at, edited_at, superseded_by, {_ATTEMPT}
    )
    SELECT id, first_id, CASE WHEN id > first_id THEN external_id END,
        CASE WHEN status = 'CANCELLED' AND {_DIFFERS} THEN input END, left_queue_at, manifest_id,
        train_name, queue, group_id, priority, is_canary, key, created_at, run_at, edited_at,
        superseded_by, {_ATTEMPT}
    FROM ({_ENTRIES} AND status <> 'DISPATCHED') old WHERE true
    ON CONFLICT (id) DO NOTHING
    """,
    f"""
    UPDATE trax_run SET input = old.input, secrets = old.secrets, fields_set = old.fields_set,
        priority = old.priority, queue = old.queue
    FROM ({_ENTRIES}) old
    WHERE job_id = old.id AND job_id >= %(low)s AND job_id < %(high)s AND entry_id IS NULL
        AND old.id < last_id AND {_DIFFERS}
    """,
    f"""
    UPDATE trax_run SET job_id = first_id, entry_id = nullif(old.id, first_id),
        external_id = CASE WHEN old.id > first_id THEN old.external_id END,
        created_at = old.created_at, run_at = old.run_at, is_canary = old.is_canary,
        {", ".join(f"{name} = old.{name}" for name in _ATTEMPT.split(", "))}
    FROM ({_ENTRIES}) old
    WHERE job_id = old.id AND job_id >= %(low)s AND job_id < %(high)s AND entry_id IS NULL AND (
        old.id > first_id OR old.by_operator OR old.retries_used > 0 OR old.postponements > 0
        OR old.replay_of IS NOT NULL OR old.operation_id IS NOT NULL
    )
    """,
)


def copy_attempts(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    find = "strpos" if connection.vendor == "postgresql" else "instr"
    with connection.cursor() as cursor:
        for statement in _FIND_REPEATED:
            cursor.execute(statement)
        if connection.vendor == "postgresql":  # which knows nothing yet of the new columns
            cursor.execute("ANALYZE trax_repeated, trax_job, trax_run")
        cursor.execute("SELECT min(id), max(id) FROM trax_job")
        low, last = cursor.fetchone()
        while low is not None and low <= last:
            with transaction.atomic(using=connection.alias):
                for statement in _STATEMENTS:
                    cursor.execute(statement.format(find=find), {"low": low, "high": low + _BATCH})
            cursor.execute("SELECT min(id) FROM trax_job WHERE id >= %s", [low + _BATCH])
            [low] = cursor.fetchone()


def convert_trigger_undos(apps: Any, schema_editor: Any) -> None:
    """The undo data of a trigger, or of an action that queues jobs, named the entry's lane."""
    batches = apps.get_model("operations", "Batch").objects.using(schema_editor.connection.alias)
    for column in ("changes", "payloads"):
        holding = batches.filter(**{f"{column}__contains": '"left"'})
        for pk in list(holding.values_list("pk", flat=True)):
            items = json.loads(batches.values_list(column, flat=True).get(pk=pk))
            found = [it[1] for it in items] if column == "changes" else items
            triggers = [
                it for it in found if isinstance(it, dict) and {"entry", "left"} <= it.keys()
            ]
            if triggers:
                _convert(triggers, apps, batches.db)
                batches.filter(pk=pk).update(**{column: json.dumps(items)})


def _convert(triggers: list[dict[str, Any]], apps: Any, alias: str) -> None:
    ids = [each["entry"] for each in triggers]
    waiting = apps.get_model("runs", "WaitingEntry").objects.using(alias).in_bulk(ids)
    old_entries = apps.get_model("runs", "Job").objects.using(alias).only("job_key").in_bulk(ids)
    for each in triggers:
        if (before := each.get("before")) and "lane" in before:
            before["is_canary"] = before.pop("lane").split(":")[1].startswith("101")
        entry = waiting.get(each["entry"])
        if entry and each["left"].startswith(f"{old_entries[entry.pk].job_key}:"):
            each["left"] = _new_token(each["left"], entry)


def _new_token(old: str, entry: Any) -> str:
    """It is translated, not made from the entry, so it matches again once a later change is undone."""
    _, *attempt, group_id, middle, train_name = old.split(":", 6)
    rank, queue, *_ = f"{middle} default".split()
    is_canary = rank == "101"
    place = (train_name, queue, group_id, entry.priority if is_canary else rank, is_canary)
    return ":".join(map(str, (entry.job_id, *attempt, *place, None)))


class Migration(migrations.Migration):
    atomic = False
    dependencies = (("runs", "0014_job_tables"), ("operations", "0010_effects"))

    operations = (migrations.RunPython(copy_attempts), migrations.RunPython(convert_trigger_undos))
