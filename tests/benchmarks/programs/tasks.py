"""Django tasks, which run on Trax or on a peer, as the settings choose."""

from tests.benchmarks.programs.timing import calls

try:
    from django.tasks import task
except ImportError:
    from django_tasks import task


@task
def nothing():
    calls.append(None)


@task
def send(customer_id, currency):
    pass
