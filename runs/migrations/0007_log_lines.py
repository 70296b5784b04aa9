import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0006_superseded_by"),
    ]

    operations = [
        migrations.CreateModel(
            name="LogLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("slot", models.PositiveSmallIntegerField()),
                ("logged_at", models.DateTimeField()),
                ("level", models.CharField(max_length=20)),
                ("logger", models.CharField(max_length=200)),
                ("message", models.TextField()),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log_lines",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "db_table": "trax_log_line",
                "ordering": ("number",),
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("run", "slot"), name="trax_log_line_slot")
                ],
            },
        ),
    ]
