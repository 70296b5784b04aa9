from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0021_copy_decisions"),
    ]

    operations = [
        migrations.DeleteModel("Decision"),
        migrations.AddField(
            model_name="waitingentry",
            name="other_key",
            field=models.CharField(blank=True, max_length=32, null=True),
        ),
        migrations.AddField(
            model_name="waitingentry",
            name="redoes_from",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("parent_id__isnull", False)),
                fields=["parent_id", "id"],
                name="trax_job_parent",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("is_overdue", True)), fields=["state"], name="trax_run_overdue"
            ),
        ),
        migrations.AddIndex(
            model_name="waitingentry",
            index=models.Index(
                condition=models.Q(("wait__isnull", False), ("withdrawn_at__isnull", True)),
                fields=["job", "run_at", "wait"],
                name="trax_waiting_at_step",
            ),
        ),
    ]
