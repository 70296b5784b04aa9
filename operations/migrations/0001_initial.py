import uuid

import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="NodeLock",
            fields=[
                ("name", models.CharField(max_length=255, primary_key=True, serialize=False)),
            ],
            options={
                "db_table": "trax_node_lock",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("actor", models.CharField(max_length=255)),
                ("name", models.CharField(max_length=100)),
                ("result", models.CharField(max_length=20)),
                ("details", models.JSONField(blank=True, default=dict)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "audit entries",
                "db_table": "trax_audit_entry",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="BulkOperation",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("kind", models.CharField(max_length=255)),
                ("filter", models.JSONField(blank=True, default=dict)),
                ("description", models.TextField(blank=True)),
                ("actor", models.CharField(max_length=255)),
                ("node", models.CharField(blank=True, max_length=255)),
                ("ask_afresh", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                ("per_second", models.FloatField(blank=True, null=True)),
                ("canary", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("DRAFT", "Draft"),
                            ("PLANNED", "Planned"),
                            ("RUNNING", "Running"),
                            ("PAUSED", "Paused"),
                            ("FINISHED", "Finished"),
                            ("FAILED", "Failed"),
                            ("CANCELED", "Stopped"),
                        ],
                        default="DRAFT",
                        max_length=8,
                    ),
                ),
                (
                    "canary_state",
                    models.CharField(
                        blank=True,
                        choices=[("TRYING", "Trying"), ("BRAKED", "Braked"), ("PASSED", "Passed")],
                        max_length=6,
                    ),
                ),
                ("halt_reason", models.TextField(blank=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("advanced_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("resumed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("resumed_from", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("actionable", models.PositiveIntegerField(default=0)),
                ("preview", models.JSONField(blank=True, default=dict)),
                ("problems", models.JSONField(blank=True, default=list)),
                ("needs", models.JSONField(blank=True, default=list)),
                ("done", models.PositiveIntegerField(default=0)),
                ("changed", models.PositiveIntegerField(default=0)),
                ("failed", models.PositiveIntegerField(default=0)),
                (
                    "follows",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="followers",
                        to="operations.bulkoperation",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "db_table": "trax_bulk_operation",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("keys", models.TextField()),
                ("payloads", models.TextField(blank=True)),
                ("changes", models.TextField(default="[]")),
                (
                    "operation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="batches",
                        to="operations.bulkoperation",
                    ),
                ),
            ],
            options={
                "db_table": "trax_bulk_batch",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Failure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("key", models.TextField()),
                ("reason", models.TextField()),
                (
                    "operation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="failures",
                        to="operations.bulkoperation",
                    ),
                ),
            ],
            options={
                "db_table": "trax_bulk_failure",
                "ordering": ("number",),
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="QuotaUsage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("window_start", models.DateTimeField(default=django.utils.timezone.now)),
                ("in_window", models.PositiveBigIntegerField(default=0)),
                ("total", models.PositiveBigIntegerField(default=0)),
                ("statuses", models.JSONField(blank=True, default=dict)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "quota usage",
                "db_table": "trax_quota_usage",
                "default_permissions": ("view",),
            },
        ),
        migrations.AddIndex(
            model_name="bulkoperation",
            index=models.Index(fields=["status"], name="trax_operation_status"),
        ),
        migrations.AddIndex(
            model_name="bulkoperation",
            index=models.Index(fields=["started_at"], name="trax_operation_started"),
        ),
        migrations.AddConstraint(
            model_name="bulkoperation",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("changed__lte", models.F("done")),
                    (
                        "total__gte",
                        django.db.models.expressions.CombinedExpression(
                            models.F("done"), "+", models.F("failed")
                        ),
                    ),
                ),
                name="trax_operation_counts_fit",
            ),
        ),
        migrations.AddConstraint(
            model_name="bulkoperation",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "FINISHED"), _negated=True),
                    (
                        "total",
                        django.db.models.expressions.CombinedExpression(
                            models.F("done"), "+", models.F("failed")
                        ),
                    ),
                    _connector="OR",
                ),
                name="trax_operation_finished_whole",
            ),
        ),
        migrations.AddConstraint(
            model_name="bulkoperation",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("status__in", ("FINISHED", "FAILED", "CANCELED")),
                        ("finished_at__isnull", False),
                    ),
                    models.Q(
                        models.Q(("status__in", ("FINISHED", "FAILED", "CANCELED")), _negated=True),
                        models.Q(("finished_at__isnull", False), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="trax_operation_end_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="batch",
            constraint=models.UniqueConstraint(
                fields=("operation", "start"), name="trax_batch_start"
            ),
        ),
        migrations.AddConstraint(
            model_name="failure",
            constraint=models.UniqueConstraint(
                fields=("operation", "number"), name="trax_failure_number"
            ),
        ),
    ]
