import uuid
from typing import Self

from django.db import models
from django.db.models import ExpressionWrapper, Q
from django.db.models.functions import Now

from trax.core.conf import host_timeout


def _is_online() -> Q:
    # By the database's clock, which is the only one that all hosts share.
    return Q(heartbeat_at__gt=Now() - host_timeout())


class HostQuerySet(models.QuerySet["Host"]):
    def online(self) -> Self:
        return self.filter(_is_online())

    def offline(self) -> Self:
        return self.exclude(_is_online())

    def trains(self) -> set[str]:
        return {name for names in self.values_list("trains", flat=True) for name in names}

    def with_presence(self) -> Self:
        return self.annotate(is_online=ExpressionWrapper(_is_online(), models.BooleanField()))


class Host(models.Model):
    """One process that runs trains. It removes its row when it shuts down in good order."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=255)
    version = models.CharField(max_length=50)
    slots = models.PositiveIntegerField(null=True, blank=True)  # none if Celery sets the number
    trains = models.JSONField(default=list)
    queues = models.JSONField(default=list)  # empty for all
    # What its code declares: [limit, rate] for the trains that have either, and manifests' refs.
    limits = models.JSONField(default=dict)
    schedules = models.JSONField(default=list)
    problems = models.JSONField(default=list)  # of the last minute, each as [text, train's name]
    started_at = models.DateTimeField()
    heartbeat_at = models.DateTimeField()

    objects = HostQuerySet.as_manager()

    class Meta:
        db_table = "trax_host"
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.name

    def serves(self, queue: str) -> bool:
        return not self.queues or queue in self.queues
