from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0005_rehearsal"),
    ]

    operations = [
        migrations.AddField(
            model_name="bulkoperation",
            name="canary_detail",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="bulkoperation",
            name="canary_overridden_by",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="bulkoperation",
            name="canary_queued",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="bulkoperation",
            name="canary_restarted_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
