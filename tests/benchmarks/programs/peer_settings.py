from tests.benchmarks.programs.own_settings import *  # noqa: F403
from tests.benchmarks.programs.own_settings import INSTALLED_APPS

INSTALLED_APPS += ["procrastinate.contrib.django", "django_tasks_db", "import_export"]
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
TRAX_TRAINS = []
