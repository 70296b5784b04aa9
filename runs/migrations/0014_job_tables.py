"""Gives the job a row of its own. This is the first of four steps, and changes only the schema.

Nearly every entry is its job's first, and nearly every run's `entry_id` is its job's id. So the
entries' table becomes the jobs', and that column is renamed. PostgreSQL rewrites neither table.
"""

from typing import Any

from django.db import migrations, models
from django.db.models import Q

import runs.models.job

_LANE = ("train_name", "queue", "group_id", "priority", "is_canary", "is_parked")
_QUEUED = Q(withdrawn_at__isnull=True)


def _attempt_fields() -> dict[str, Any]:
    return {
        "external_id": models.CharField(blank=True, max_length=200, null=True),
        "retries_used": models.SmallIntegerField(db_default=0, default=0),
        "postponements": models.SmallIntegerField(db_default=0, default=0),
        "by_operator": models.BooleanField(db_default=False, default=False),
        "ask_afresh": models.BooleanField(db_default=False, default=False),
        "is_canary": models.BooleanField(db_default=False, default=False),
        "replay_of": models.BigIntegerField(blank=True, null=True),
        "operation": models.ForeignKey(
            "operations.bulkoperation",
            models.DO_NOTHING,
            blank=True,
            db_constraint=False,
            db_index=False,
            null=True,
            related_name="+",
        ),
    }


def _manifest(related_name: str) -> Any:
    return models.ForeignKey(
        "manifests.manifest",
        models.SET_NULL,
        blank=True,
        db_index=False,
        null=True,
        related_name=related_name,
    )


def _where_set(name: str, field: str, present: str = "") -> models.Index:
    condition = Q((f"{present or field}__isnull", False))
    return models.Index(fields=[field], condition=condition, name=name)


_NEW_IN_RUNS: dict[str, Any] = _attempt_fields() | {
    "later_entry_id": models.BigIntegerField(blank=True, db_column="entry_id", null=True),
    "created_at": models.DateTimeField(blank=True, null=True),
    "run_at": models.DateTimeField(blank=True, null=True),
    "input": models.TextField(blank=True, null=True),
    "secrets": models.TextField(blank=True, editable=False, null=True),
    "fields_set": models.TextField(blank=True, editable=False, null=True),
    "priority": models.SmallIntegerField(blank=True, null=True),
    "queue": models.CharField(blank=True, max_length=100, null=True),
}


class Migration(migrations.Migration):
    dependencies = (
        ("runs", "0013_mask_stored_secrets"),
        ("deadletters", "0007_requeued_as_without_constraint"),
    )

    operations = (
        migrations.AlterModelTable("queueentry", "trax_job"),
        # Only in the state, so that the content type and its permissions keep their names.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("QueueEntry", "Job"),
                migrations.AlterModelOptions("job", {"default_permissions": ()}),
                migrations.AlterField("job", "manifest", _manifest("jobs")),
                *(
                    migrations.AlterField(
                        "job", name, models.CharField(default=runs.models.job.new_key, max_length=n)
                    )
                    for name, n in (("external_id", 200), ("job_key", 32))
                ),
            ]
        ),
        migrations.RenameField("run", "entry", "job"),
        migrations.AlterField(
            "run",
            "job",
            models.ForeignKey(
                "runs.job", models.DO_NOTHING, db_constraint=False, related_name="runs"
            ),
        ),
        *(migrations.AddField("run", name, field) for name, field in _NEW_IN_RUNS.items()),
        migrations.CreateModel(
            "WaitingEntry",
            [
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                (
                    "job",
                    models.ForeignKey(
                        "runs.job",
                        models.DO_NOTHING,
                        db_constraint=False,
                        db_index=False,
                        related_name="waiting_entries",
                    ),
                ),
                ("manifest", _manifest("+")),
                ("train_name", models.CharField(max_length=200)),
                ("queue", models.CharField(default="default", max_length=100)),
                ("group_id", models.BigIntegerField(default=0)),
                ("priority", models.SmallIntegerField(default=0)),
                ("is_parked", models.BooleanField(db_default=False, default=False)),
                ("key", models.CharField(blank=True, max_length=200, null=True)),
                ("created_at", models.DateTimeField()),
                ("run_at", models.DateTimeField()),
                ("edited_at", models.DateTimeField(blank=True, null=True)),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
                ("superseded_by", models.BigIntegerField(blank=True, null=True)),
                ("input", models.TextField(blank=True, null=True)),
                *_attempt_fields().items(),
            ],
            {
                "db_table": "trax_waiting_entry",
                "verbose_name_plural": "waiting entries",
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        fields=[*_LANE, "run_at", "id"], condition=_QUEUED, name="trax_waiting_lane"
                    ),
                    models.Index(
                        fields=[*_LANE, "key", "run_at", "id"],
                        condition=Q(withdrawn_at__isnull=True, key__isnull=False),
                        name="trax_waiting_lane_key",
                    ),
                    _where_set("trax_waiting_withdrawn", "job", "withdrawn_at"),
                    _where_set("trax_waiting_operation", "operation"),
                    _where_set("trax_waiting_ref", "external_id"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=["job"], condition=_QUEUED, name="trax_waiting_one_per_job"
                    ),
                    models.UniqueConstraint(
                        fields=["manifest"],
                        condition=Q(withdrawn_at__isnull=True, manifest__isnull=False),
                        name="trax_waiting_one_per_manifest",
                    ),
                ],
            },
        ),
        migrations.RemoveConstraint("run", "trax_run_one_per_key"),
        migrations.AddConstraint(
            "run",
            models.UniqueConstraint(
                fields=["key", "train_name"],
                condition=Q(ended_at__isnull=True, key__isnull=False),
                name="trax_run_one_per_key",
            ),
        ),
        migrations.AddIndex("run", _where_set("trax_run_entry", "later_entry_id")),
        migrations.AddIndex("run", _where_set("trax_run_ref", "external_id")),
        migrations.AddIndex("run", _where_set("trax_run_operation", "operation")),
    )
