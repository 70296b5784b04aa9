from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("operations", "0003_stalls")]
    operations = [migrations.RenameModel("Failure", "BulkFailure")]
