from django.conf import settings
from django.db import models
from django.utils import timezone

from operations.models.attribution import Attributed


class AuditEntry(Attributed):
    """Who asked for what, and how it went. It never holds a filter, a note or an input."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    actor = models.CharField(max_length=255)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    name = models.CharField(max_length=100)
    result = models.CharField(max_length=20)  # OK, DENIED, INTERRUPTED, ERROR, or a `Refusal`
    details = models.JSONField(default=dict, blank=True)
    # See `operations.involved_trains`. Null with no default, so that adding it rewrites no row.
    trains = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001

    class Meta:
        db_table = "trax_audit_entry"
        default_permissions = ("view",)
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return f"{self.name} by {self.get_username() or self.actor}"
