"""The packages of Django's tasks that are installed."""

from importlib import import_module
from importlib.util import find_spec
from inspect import signature

PACKAGES = [name for name in ("django.tasks", "django_tasks") if find_spec(name)]
# Django 6.0's own decorator passes nothing on to a backend.
TAKING_OPTIONS = [it for it in PACKAGES if "kwargs" in signature(import_module(it).task).parameters]


def tasks_setting(**options):
    backend = {"BACKEND": "trax.tasks.Backend", "QUEUES": ["default", "mail"], "OPTIONS": options}
    return {"default": backend}
