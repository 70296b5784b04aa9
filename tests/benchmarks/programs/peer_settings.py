import django

from trax.settings import *  # noqa: F403
from trax.settings import INSTALLED_APPS, LOGGING

INSTALLED_APPS += ["procrastinate.contrib.django", "django_tasks_db", "import_export"]
if django.VERSION < (6, 0):
    INSTALLED_APPS += ["django_tasks"]
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
LOGGING["root"]["level"] = "WARNING"
