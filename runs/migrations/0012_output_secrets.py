from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("runs", "0011_hosts_and_overdue_runs")]
    operations = [
        migrations.AddField(
            "run", "output_secrets", models.TextField(blank=True, editable=False, null=True)
        ),
    ]
