from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("manifests", "0003_queues_and_keys"),
        ("operations", "0004_drop_option_columns"),
        ("runs", "0003_was_lost"),
    ]

    operations = [
        migrations.AddField(
            model_name="host",
            name="queues",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="queueentry",
            name="captured",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="queueentry",
            name="key",
            field=models.CharField(blank=True, max_length=200, null=True),
        ),
        migrations.AddField(
            model_name="queueentry",
            name="postponements",
            field=models.SmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="queueentry",
            name="queue",
            field=models.CharField(db_default="default", default="default", max_length=100),
        ),
        migrations.AddField(
            model_name="run",
            name="key",
            field=models.CharField(blank=True, max_length=200, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="progress_done",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="progress_total",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="queueentry",
            name="lane",
            field=models.CharField(max_length=340),
        ),
        migrations.AlterField(
            model_name="queueentry",
            name="priority",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="run",
            name="state",
            field=models.CharField(
                choices=[
                    ("PENDING", "Pending"),
                    ("IN_PROGRESS", "In progress"),
                    ("COMPLETED", "Completed"),
                    ("FAILED", "Failed"),
                    ("CANCELLED", "Cancelled"),
                    ("POSTPONED", "Postponed"),
                ],
                default="PENDING",
                max_length=11,
            ),
        ),
        migrations.AlterField(
            model_name="step",
            name="state",
            field=models.CharField(
                choices=[
                    ("IN_PROGRESS", "In progress"),
                    ("COMPLETED", "Completed"),
                    ("FAILED", "Failed"),
                    ("CANCELLED", "Cancelled"),
                    ("POSTPONED", "Postponed"),
                ],
                default="IN_PROGRESS",
                max_length=11,
            ),
        ),
        migrations.AddIndex(
            model_name="queueentry",
            index=models.Index(
                condition=models.Q(("key__isnull", False), ("status", "QUEUED")),
                fields=["lane", "key", "run_at", "id"],
                name="trax_entry_lane_key",
            ),
        ),
        migrations.AddIndex(
            model_name="queueentry",
            index=models.Index(
                condition=models.Q(("key__isnull", False)),
                fields=["key", "train_name", "id"],
                name="trax_entry_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at__isnull", True), ("key__isnull", False)),
                fields=("train_name", "key"),
                name="trax_run_one_per_key",
            ),
        ),
    ]
