from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("runs", "0008_indexes_by_train")]
    operations = [
        migrations.AddField("queueentry", "edited_at", models.DateTimeField(blank=True, null=True)),
        migrations.AddField("run", "cancel_requested_by", models.TextField(blank=True, null=True)),
    ]
