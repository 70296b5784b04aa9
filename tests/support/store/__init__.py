"""A project that was written for Celery. Its settings alone decide what runs its tasks."""
