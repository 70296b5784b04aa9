import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trax", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CeleryResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField(unique=True)),
                ("status", models.TextField()),
                ("value", models.TextField()),
                ("expires_at", models.DateTimeField(db_index=True, null=True)),
            ],
            options={
                "db_table": "trax_celery_result",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Chord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("group_id", models.TextField(unique=True)),
                ("size", models.IntegerField(null=True)),
                ("added", models.IntegerField(db_default=0)),
                ("returned", models.IntegerField(db_default=0)),
                ("body", models.TextField(null=True)),
                ("nesting", models.TextField(null=True)),
                ("has_failed", models.BooleanField(db_default=False)),
                ("has_fired", models.BooleanField(db_default=False)),
                ("changed_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "db_table": "trax_celery_chord",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ChordPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("task_id", models.TextField()),
                ("position", models.IntegerField(null=True)),
                ("status", models.TextField()),
                ("value", models.TextField()),
                (
                    "chord",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="trax.chord",
                        to_field="group_id",
                    ),
                ),
            ],
            options={
                "db_table": "trax_celery_chord_part",
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "SUCCESS"), _negated=True),
                        fields=["chord"],
                        name="trax_chord_failure",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("chord", "task_id"), name="trax_chord_member")
                ],
            },
        ),
    ]
