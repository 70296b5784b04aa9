from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("runs", "0018_exception_paths")]
    operations = [migrations.AddField("host", "problems", models.JSONField(default=list))]
