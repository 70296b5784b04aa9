import os

from trax.settings import *  # noqa: F403

CELERY_BROKER_URL = os.environ.get("STORE_BROKER", "trax://")
CELERY_RESULT_BACKEND = os.environ.get("STORE_BACKEND", CELERY_BROKER_URL)
if CELERY_BROKER_URL == "trax://":
    TRAX_CELERY_APP = "tests.support.store.app.app"

CELERY_IMPORTS = ["tests.support.store.tasks"]
CELERY_ACCEPT_CONTENT = ["json", "pickle"]
CELERY_TASK_ROUTES = {"store.routed": {"queue": "mail:urgent"}}
CELERY_WORKER_POOL = os.environ.get("STORE_POOL", "prefork")
CELERY_WORKER_MAX_TASKS_PER_CHILD = int(os.environ.get("STORE_TASKS_PER_CHILD", "0")) or None
if os.environ.get("STORE_BEAT"):
    CELERY_BEAT_SCHEDULE = {"often": {"task": "store.note", "schedule": 1, "args": ["beat", 1]}}
    TRAX_CELERY_BEAT = os.environ["STORE_BEAT"] == "trax"
