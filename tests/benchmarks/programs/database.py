"""Importing this sets Django up for Trax's side, on the database that DATABASE_URL names."""

import os
import sys

import django
from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.benchmarks.programs.own_settings"
django.setup()

_OWN_TRAINS = r"^(bench|tests\.benchmarks)\."


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def analyze():
    sql("VACUUM ANALYZE" if connection.vendor == "postgresql" else "ANALYZE")


def start_empty():
    """Migrates a new database, or deletes the jobs that an earlier benchmark left in it."""
    if not connection.introspection.table_names():
        call_command("migrate", verbosity=0)
    jobs, manifests = apps.get_model("runs.Job"), apps.get_model("manifests.Manifest")
    for model in (jobs, manifests):
        if model.objects.exclude(train_name__regex=_OWN_TRAINS).exists():
            sys.exit("This database has other jobs than the benchmarks'. Use an empty one.")
    if jobs.objects.exists() or manifests.objects.exists():
        tables = [
            model._meta.db_table
            for app in ("manifests", "runs", "deadletters")
            for model in apps.get_app_config(app).get_models()
            if model._meta.managed
        ]
        flush = connection.ops.sql_flush(no_style(), tables, allow_cascade=True)
        connection.ops.execute_sql_flush(flush)
