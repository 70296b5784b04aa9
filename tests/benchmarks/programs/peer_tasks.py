try:
    from django.tasks import task
except ImportError:
    from django_tasks import task


@task
def nothing():
    pass
