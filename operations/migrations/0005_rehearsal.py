from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("operations", "0004_drop_option_columns"),
    ]

    operations = [
        migrations.AddField(
            model_name="bulkoperation",
            name="rehearsal",
            field=models.JSONField(blank=True, default=dict),
        ),
    ]
