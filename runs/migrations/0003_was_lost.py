from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0002_inputs"),
    ]

    operations = [
        migrations.AddField(
            model_name="queueentry",
            name="was_lost",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
