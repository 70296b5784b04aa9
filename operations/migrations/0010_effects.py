from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("operations", "0009_touched_trains")]
    operations = [
        migrations.AddField("bulkoperation", "effects", models.JSONField(blank=True, null=True))
    ]
