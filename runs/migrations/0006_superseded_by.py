from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("runs", "0005_canary_rank")]
    operations = [
        migrations.AddField(
            model_name="queueentry",
            name="superseded_by",
            field=models.BigIntegerField(blank=True, null=True),
        ),
    ]
