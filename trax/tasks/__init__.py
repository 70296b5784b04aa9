"""A backend for Django's tasks, from `django.tasks` or the `django-tasks` package.

    TASKS = {"default": {"BACKEND": "trax.tasks.Backend"}}

This imports with neither installed, and before Django is set up, since Celery imports the `tasks`
module of every app.
"""

from trax.tasks.backend import Backend

__all__ = ["Backend"]
