from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("manifests", "0004_guarded_trains"),
        ("runs", "0007_log_lines"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="run",
            name="trax_run_state",
        ),
        migrations.RemoveIndex(
            model_name="run",
            name="trax_run_ended",
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["state", "id", "train_name"], name="trax_run_state"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False)),
                fields=["ended_at", "state", "train_name", "id"],
                name="trax_run_ended",
            ),
        ),
    ]
