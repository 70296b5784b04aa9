"""A library's tasks, for tests with real processes."""

import os

from django_tasks import task


@task
def add(a, b=1):
    return a + b


@task(takes_context=True)
def isolated_pid(context):
    return [os.getpid(), context.attempt]


@task(backend="inline")
def usually_inline():
    return "ran"
