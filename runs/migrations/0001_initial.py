import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import runs.models.entry


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("manifests", "0001_initial"),
        ("operations", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Host",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("version", models.CharField(max_length=50)),
                ("slots", models.PositiveIntegerField(blank=True, null=True)),
                ("trains", models.JSONField(default=list)),
                ("started_at", models.DateTimeField()),
                ("heartbeat_at", models.DateTimeField()),
            ],
            options={
                "db_table": "trax_host",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="QueueEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("train_name", models.CharField(max_length=200, verbose_name="train")),
                ("input", models.TextField(blank=True)),
                ("secrets", models.TextField(blank=True, editable=False)),
                ("priority", models.PositiveSmallIntegerField(default=0)),
                ("max_retries", models.PositiveSmallIntegerField()),
                ("timeout_seconds", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "external_id",
                    models.CharField(default=runs.models.entry.new_key, max_length=200),
                ),
                ("fingerprint", models.CharField(blank=True, max_length=32)),
                ("job_key", models.CharField(default=runs.models.entry.new_key, max_length=32)),
                ("parent_id", models.BigIntegerField(blank=True, null=True)),
                ("replay_of", models.BigIntegerField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("QUEUED", "Queued"),
                            ("DISPATCHED", "Dispatched"),
                            ("CANCELLED", "Withdrawn"),
                        ],
                        default="QUEUED",
                        max_length=10,
                    ),
                ),
                ("lane", models.CharField(max_length=230)),
                ("retries_used", models.PositiveSmallIntegerField(default=0)),
                ("by_operator", models.BooleanField(default=False)),
                ("ask_afresh", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("run_at", models.DateTimeField()),
                ("left_queue_at", models.DateTimeField(blank=True, null=True)),
                (
                    "manifest",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="manifests.manifest",
                    ),
                ),
                (
                    "operation",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="operations.bulkoperation",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "queue entries",
                "db_table": "trax_queue_entry",
                "default_permissions": ("view", "add", "change"),
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("train_name", models.CharField(max_length=200, verbose_name="train")),
                ("parent_id", models.BigIntegerField(blank=True, null=True)),
                ("host_name", models.CharField(blank=True, max_length=255, verbose_name="host")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("PENDING", "Pending"),
                            ("IN_PROGRESS", "In progress"),
                            ("COMPLETED", "Completed"),
                            ("FAILED", "Failed"),
                            ("CANCELLED", "Cancelled"),
                        ],
                        default="PENDING",
                        max_length=11,
                    ),
                ),
                ("cancel_requested", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("output", models.TextField(blank=True)),
                (
                    "failure_class",
                    models.CharField(
                        choices=[
                            ("UNCLASSIFIED", "Unclassified"),
                            ("TRANSIENT", "Transient"),
                            ("CONFLICT", "Conflict"),
                            ("PERMANENT", "Permanent"),
                        ],
                        default="UNCLASSIFIED",
                        max_length=12,
                    ),
                ),
                ("failure_exception", models.CharField(blank=True, max_length=200)),
                ("failure_junction", models.CharField(blank=True, max_length=200)),
                ("failure_reason", models.TextField(blank=True)),
                ("stack_trace", models.TextField(blank=True)),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="run",
                        to="runs.queueentry",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="runs.host",
                    ),
                ),
                (
                    "manifest",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="runs",
                        to="manifests.manifest",
                    ),
                ),
            ],
            options={
                "db_table": "trax_run",
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.CharField(max_length=200)),
                ("occurrence", models.PositiveIntegerField()),
                ("answer", models.TextField()),
                ("replayed", models.BooleanField()),
                ("decided_at", models.DateTimeField()),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "db_table": "trax_decision",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=200)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("IN_PROGRESS", "In progress"),
                            ("COMPLETED", "Completed"),
                            ("FAILED", "Failed"),
                            ("CANCELLED", "Cancelled"),
                        ],
                        default="IN_PROGRESS",
                        max_length=11,
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "db_table": "trax_step",
                "ordering": ("position",),
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="queueentry",
            index=models.Index(
                condition=models.Q(("status", "QUEUED")),
                fields=["lane", "run_at", "id"],
                name="trax_entry_lane",
            ),
        ),
        migrations.AddIndex(
            model_name="queueentry",
            index=models.Index(
                condition=models.Q(("status", "CANCELLED")),
                fields=["id"],
                name="trax_entry_withdrawn",
            ),
        ),
        migrations.AddIndex(
            model_name="queueentry",
            index=models.Index(fields=["train_name", "id"], name="trax_entry_train"),
        ),
        migrations.AddIndex(
            model_name="queueentry",
            index=models.Index(fields=["job_key"], name="trax_entry_job"),
        ),
        migrations.AddIndex(
            model_name="queueentry",
            index=models.Index(
                condition=models.Q(("manifest__isnull", False)),
                fields=["manifest", "id"],
                name="trax_entry_manifest",
            ),
        ),
        migrations.AddIndex(
            model_name="queueentry",
            index=models.Index(
                condition=models.Q(("operation__isnull", False)),
                fields=["operation", "manifest"],
                name="trax_entry_operation",
            ),
        ),
        migrations.AddConstraint(
            model_name="queueentry",
            constraint=models.UniqueConstraint(fields=("external_id",), name="trax_entry_ref"),
        ),
        migrations.AddConstraint(
            model_name="queueentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("manifest__isnull", False), ("status", "QUEUED")),
                fields=("manifest",),
                name="trax_entry_one_queued",
            ),
        ),
        migrations.AddConstraint(
            model_name="queueentry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "QUEUED"), ("left_queue_at__isnull", True)),
                    models.Q(
                        models.Q(("status", "QUEUED"), _negated=True),
                        models.Q(("left_queue_at__isnull", True), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="trax_entry_left_time",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["state", "id"], name="trax_run_state"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["train_name", "id"], name="trax_run_train"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["started_at"], name="trax_run_started"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False)),
                fields=["ended_at", "state"],
                name="trax_run_ended",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("manifest__isnull", False)),
                fields=["manifest", "id"],
                name="trax_run_manifest",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("parent_id__isnull", False)),
                fields=["parent_id", "id"],
                name="trax_run_parent",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at__isnull", True), ("manifest__isnull", False)),
                fields=("manifest",),
                name="trax_run_one_active",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("state__in", ("PENDING", "IN_PROGRESS")), ("ended_at__isnull", True)),
                    models.Q(
                        models.Q(("state__in", ("PENDING", "IN_PROGRESS")), _negated=True),
                        models.Q(("ended_at__isnull", True), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="trax_run_end_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(
                fields=("run", "question", "occurrence"), name="trax_decision_question"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                fields=("run", "position"), name="trax_step_position"
            ),
        ),
    ]
