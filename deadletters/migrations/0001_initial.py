import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("manifests", "0001_initial"),
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="DeadLetter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("train_name", models.CharField(max_length=200, verbose_name="train")),
                ("reason", models.TextField()),
                ("cause", models.CharField(max_length=12)),
                ("retries_used", models.PositiveSmallIntegerField()),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="dead-lettered at"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("AWAITING_INTERVENTION", "Awaiting"),
                            ("RETRIED", "Requeued"),
                            ("ACKNOWLEDGED", "Acknowledged"),
                        ],
                        default="AWAITING_INTERVENTION",
                        max_length=21,
                    ),
                ),
                ("resolved_at", models.DateTimeField(blank=True, null=True)),
                ("note", models.TextField(blank=True)),
                (
                    "manifest",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="dead_letters",
                        to="manifests.manifest",
                    ),
                ),
                (
                    "requeued_as",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="dead_letters",
                        to="runs.queueentry",
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="dead_letter",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "db_table": "trax_dead_letter",
                "default_permissions": ("view", "change"),
                "indexes": [
                    models.Index(fields=["status", "id"], name="trax_letter_status"),
                    models.Index(fields=["created_at"], name="trax_letter_created"),
                    models.Index(
                        condition=models.Q(("status", "AWAITING_INTERVENTION")),
                        fields=["cause", "id", "train_name", "created_at"],
                        name="trax_letter_cause",
                    ),
                    models.Index(
                        condition=models.Q(("manifest__isnull", False)),
                        fields=["manifest", "status"],
                        name="trax_letter_manifest",
                    ),
                    models.Index(
                        condition=models.Q(("requeued_as__isnull", False)),
                        fields=["requeued_as"],
                        name="trax_letter_entry",
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("status", "AWAITING_INTERVENTION"), ("resolved_at__isnull", True)
                            ),
                            models.Q(
                                models.Q(("status", "AWAITING_INTERVENTION"), _negated=True),
                                models.Q(("resolved_at__isnull", True), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="trax_letter_resolved_time",
                    )
                ],
            },
        ),
    ]
