from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("operations", "0003_fill_options")]
    operations = [
        migrations.RemoveField("bulkoperation", "ask_afresh"),
        migrations.RemoveField("bulkoperation", "note"),
    ]
