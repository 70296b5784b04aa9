from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="queueentry",
            name="fields_set",
            field=models.TextField(blank=True, db_default="", default="", editable=False),
        ),
    ]
