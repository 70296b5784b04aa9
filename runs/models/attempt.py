from django.db import models

from operations.models import BulkOperation
from trax.core.values import MAX_NAME


class AttemptFields(models.Model):
    """What an entry says of its attempt. The run takes these over, since the entry is deleted."""

    # Generated for each attempt after the first, which has its job's ref.
    external_id = models.CharField(max_length=MAX_NAME, null=True, blank=True)  # noqa: DJ001
    retries_used = models.SmallIntegerField(default=0, db_default=0)
    postponements = models.SmallIntegerField(default=0, db_default=0)
    # An operator asked for it, so it runs even if its manifest is disabled.
    by_operator = models.BooleanField(default=False, db_default=False)
    ask_afresh = models.BooleanField(default=False, db_default=False)
    is_canary = models.BooleanField(default=False, db_default=False)
    replay_of = models.BigIntegerField(null=True, blank=True)  # the run whose decisions it replays
    operation = models.ForeignKey(
        BulkOperation,
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_constraint=False,  # the operation may be pruned first
        db_index=False,
    )

    class Meta:
        abstract = True
