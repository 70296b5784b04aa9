from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("manifests", "0002_inputs"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="manifest",
            name="trax_manifest_priority",
        ),
        migrations.RemoveConstraint(
            model_name="manifestgroup",
            name="trax_group_priority",
        ),
        migrations.AddField(
            model_name="train",
            name="limit_in_code",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="train",
            name="limit_is_overridden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="train",
            name="module",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="train",
            name="next_start_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="train",
            name="queue",
            field=models.CharField(default="default", max_length=100),
        ),
        migrations.AddField(
            model_name="train",
            name="rate",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="train",
            name="rate_in_code",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="train",
            name="rate_is_overridden",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="manifest",
            name="priority",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="manifestgroup",
            name="priority",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddConstraint(
            model_name="manifest",
            constraint=models.CheckConstraint(
                condition=models.Q(("priority__range", (-100, 100))), name="trax_manifest_priority"
            ),
        ),
        migrations.AddConstraint(
            model_name="manifestgroup",
            constraint=models.CheckConstraint(
                condition=models.Q(("priority__range", (-100, 100))), name="trax_group_priority"
            ),
        ),
    ]
