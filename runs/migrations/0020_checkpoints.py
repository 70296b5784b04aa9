import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0019_host_problems"),
    ]

    operations = [
        migrations.CreateModel(
            name="EndedJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("job_id", models.BigIntegerField()),
            ],
            options={
                "db_table": "trax_ended_job",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("STEP", "Step"),
                            ("DECISION", "Decision"),
                            ("SLEEP", "Sleep"),
                            ("SIGNAL", "Signal"),
                            ("CHILDREN", "Children"),
                        ],
                        max_length=8,
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("occurrence", models.PositiveIntegerField()),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("result", models.TextField(blank=True)),
                ("secrets", models.TextField(blank=True, editable=False)),
                ("has_raised", models.BooleanField(db_default=False, default=False)),
                ("forgotten_by", models.BigIntegerField(blank=True, null=True)),
                ("replayed", models.BooleanField(default=False)),
                ("times_out_at", models.DateTimeField(blank=True, null=True)),
                ("signal_id", models.BigIntegerField(blank=True, null=True)),
                ("children", models.PositiveIntegerField(blank=True, null=True)),
                ("children_left", models.PositiveIntegerField(blank=True, null=True)),
                ("returns_errors", models.BooleanField(default=False)),
                (
                    "job",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="checkpoints",
                        to="runs.job",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="checkpoints",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "db_table": "trax_checkpoint",
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="waitingentry",
            name="wait",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="runs.checkpoint",
            ),
        ),
        migrations.CreateModel(
            name="Child",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        db_column="id",
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="as_child",
                        serialize=False,
                        to="runs.job",
                    ),
                ),
                ("outcome", models.CharField(blank=True, max_length=13, null=True)),
                (
                    "gather",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="gathered",
                        to="runs.checkpoint",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "children",
                "db_table": "trax_child",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SentSignal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("payload", models.TextField(blank=True)),
                ("secrets", models.TextField(blank=True, editable=False)),
                ("ref", models.CharField(blank=True, max_length=200, null=True)),
                ("sent_at", models.DateTimeField()),
                ("sent_by", models.TextField()),
                (
                    "job",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="signals",
                        to="runs.job",
                    ),
                ),
            ],
            options={
                "db_table": "trax_signal",
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="checkpoint",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", True), ("kind", "CHILDREN")),
                fields=["job"],
                name="trax_open_gather",
            ),
        ),
        migrations.AddConstraint(
            model_name="checkpoint",
            constraint=models.UniqueConstraint(
                fields=("job", "name", "occurrence", "kind", "run"), name="trax_checkpoint_name"
            ),
        ),
        migrations.AddIndex(
            model_name="child",
            index=models.Index(fields=["gather", "job"], name="trax_child_gather"),
        ),
        migrations.AddConstraint(
            model_name="sentsignal",
            constraint=models.UniqueConstraint(
                fields=("job", "name", "ref"), name="trax_signal_ref"
            ),
        ),
    ]
