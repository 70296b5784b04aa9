from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("manifests", "0003_queues_and_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="train",
            name="is_guarded",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
