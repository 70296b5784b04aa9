from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("manifests", "0006_dropped_schedules"),
    ]

    operations = [
        migrations.AddField(
            model_name="manifest",
            name="secret_senders",
            field=models.TextField(blank=True, db_default="", default="", editable=False),
        ),
    ]
