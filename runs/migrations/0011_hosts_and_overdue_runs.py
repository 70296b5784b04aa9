from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0010_mark_edited_entries"),
    ]

    operations = [
        migrations.AddField(
            model_name="host",
            name="limits",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="host",
            name="schedules",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="run",
            name="is_overdue",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
