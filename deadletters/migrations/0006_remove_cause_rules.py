from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("deadletters", "0005_regroup_all")]
    operations = [migrations.RemoveField("deadletter", "cause_rules")]
