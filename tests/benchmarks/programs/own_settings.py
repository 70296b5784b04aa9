import os

import django

os.environ.setdefault("SECRET_KEY", "Only the benchmarks use this key, and they store no secret.")
os.environ.setdefault("TRAX_LOG_LEVEL", "WARNING")  # as for the peers

from trax.settings import *  # noqa: F403
from trax.settings import INSTALLED_APPS, TRAX_MIGRATES_ITSELF

if TRAX_MIGRATES_ITSELF:
    raise SystemExit("Set DATABASE_URL to a database that only the benchmarks use.")
if django.VERSION < (6, 0):
    INSTALLED_APPS += ["django_tasks"]
TASKS = {"default": {"BACKEND": "trax.tasks.Backend"}}
TRAX_TRAINS = ["tests.benchmarks.programs.trains", "tests.benchmarks.programs.tasks"]
