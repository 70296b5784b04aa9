from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("manifests", "0008_fairness_and_expiry"),
        ("operations", "0011_audited_group_names"),
        ("runs", "0022_redos_and_job_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="expires_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="waitingentry",
            name="expires_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="waitingentry",
            name="fair_value",
            field=models.CharField(blank=True, max_length=200, null=True),
        ),
        migrations.AddIndex(
            model_name="waitingentry",
            index=models.Index(
                condition=models.Q(("fair_value__isnull", False), ("withdrawn_at__isnull", True)),
                fields=[
                    "train_name",
                    "queue",
                    "group_id",
                    "priority",
                    "is_canary",
                    "is_parked",
                    "fair_value",
                    "run_at",
                    "id",
                ],
                name="trax_waiting_lane_value",
            ),
        ),
        migrations.AddIndex(
            model_name="waitingentry",
            index=models.Index(
                condition=models.Q(("expires_at__isnull", False)),
                fields=["withdrawn_at", "expires_at", "train_name"],
                name="trax_waiting_expiry",
            ),
        ),
    ]
