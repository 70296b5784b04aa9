import os

from trax.settings import *  # noqa: F403

CELERY_BROKER_URL = CELERY_RESULT_BACKEND = os.environ["BENCH_BROKER"]
CELERY_WORKER_POOL = os.environ["BENCH_POOL"]
if CELERY_BROKER_URL == "trax://":
    TRAX_CELERY_APP = "tests.benchmarks.programs.celery_app.app"
