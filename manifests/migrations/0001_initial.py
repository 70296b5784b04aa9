import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="ManifestGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True)),
                ("is_enabled", models.BooleanField(default=True, verbose_name="enabled")),
                ("priority", models.PositiveSmallIntegerField(default=0)),
                ("max_active_jobs", models.PositiveIntegerField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "group",
                "db_table": "trax_manifest_group",
                "default_permissions": ("view", "change"),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("priority__lte", 31)), name="trax_group_priority"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Restriction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="auth.group",
                    ),
                ),
            ],
            options={
                "db_table": "trax_train_restriction",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Train",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True)),
                ("input_schema", models.TextField(blank=True)),
                ("is_paused", models.BooleanField(default=False, verbose_name="paused")),
                ("max_active_jobs", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "restricted_to",
                    models.ManyToManyField(
                        blank=True,
                        help_text="With any group chosen, only their members see this train and its rows.",
                        related_name="+",
                        through="manifests.Restriction",
                        to="auth.group",
                    ),
                ),
            ],
            options={
                "db_table": "trax_train",
                "default_permissions": ("view", "change"),
            },
        ),
        migrations.AddField(
            model_name="restriction",
            name="train",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="manifests.train",
            ),
        ),
        migrations.CreateModel(
            name="Manifest",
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
                ("external_id", models.CharField(max_length=200)),
                ("is_enabled", models.BooleanField(default=True, verbose_name="enabled")),
                ("replay_decisions_on_retry", models.BooleanField(default=True)),
                ("hold_on_dead_letter", models.BooleanField(default=True)),
                (
                    "schedule_type",
                    models.CharField(
                        choices=[
                            ("CRON", "Cron"),
                            ("INTERVAL", "Interval"),
                            ("ONCE", "Once"),
                            ("DEPENDENT", "Dependent"),
                            ("ON_DEMAND", "On demand"),
                        ],
                        default="ON_DEMAND",
                        max_length=9,
                    ),
                ),
                ("cron", models.CharField(blank=True, max_length=200)),
                ("timezone", models.CharField(default="UTC", max_length=64)),
                ("interval_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("run_at", models.DateTimeField(blank=True, null=True)),
                ("next_run_at", models.DateTimeField(blank=True, null=True)),
                ("last_success_at", models.DateTimeField(blank=True, null=True)),
                ("version", models.PositiveIntegerField(default=1)),
                ("fingerprint", models.CharField(blank=True, max_length=32)),
                ("is_declared", models.BooleanField(default=False)),
                (
                    "depends_on",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="dependents",
                        to="manifests.manifest",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="manifests",
                        to="manifests.manifestgroup",
                    ),
                ),
            ],
            options={
                "db_table": "trax_manifest",
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_enabled", True), ("next_run_at__isnull", False)),
                        fields=["next_run_at"],
                        name="trax_manifest_due",
                    ),
                    models.Index(
                        condition=models.Q(("depends_on__isnull", False)),
                        fields=["depends_on"],
                        name="trax_manifest_parent",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("external_id",), name="trax_manifest_ref"),
                    models.CheckConstraint(
                        condition=models.Q(("priority__lte", 31)), name="trax_manifest_priority"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("depends_on", models.F("id")), _negated=True),
                        name="trax_manifest_not_own_parent",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("schedule_type", "CRON"), models.Q(("cron", ""), _negated=True)
                            ),
                            models.Q(
                                models.Q(("schedule_type", "CRON"), _negated=True), ("cron", "")
                            ),
                            _connector="OR",
                        ),
                        name="trax_manifest_cron",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("schedule_type", "INTERVAL"), ("interval_seconds__isnull", False)
                            ),
                            models.Q(
                                models.Q(("schedule_type", "INTERVAL"), _negated=True),
                                models.Q(("interval_seconds__isnull", False), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="trax_manifest_interval",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("schedule_type", "ONCE"), ("run_at__isnull", False)),
                            models.Q(
                                models.Q(("schedule_type", "ONCE"), _negated=True),
                                models.Q(("run_at__isnull", False), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="trax_manifest_once",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="restriction",
            constraint=models.UniqueConstraint(fields=("train", "group"), name="trax_restriction"),
        ),
    ]
