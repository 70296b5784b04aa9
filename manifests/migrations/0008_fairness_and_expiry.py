from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("manifests", "0007_secret_senders"),
    ]

    operations = [
        migrations.AddField(
            model_name="train",
            name="expires",
            field=models.FloatField(blank=True, null=True),
        ),
    ]
