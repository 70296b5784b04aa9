from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0006_canary_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="bulkoperation",
            name="reading",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
