import json
from typing import Any

from django.db import models

from operations.models.operation import BulkOperation


class Batch(models.Model):
    """A slice of an operation's row ids. The lists are JSON text, which no query looks into."""

    # Not CASCADE, which would load every batch into memory: see `plans.discard`.
    operation = models.ForeignKey(
        BulkOperation, models.DO_NOTHING, related_name="batches", db_index=False
    )
    start = models.PositiveIntegerField()  # the position of its first id in the operation
    keys = models.TextField()
    payloads = models.TextField(blank=True)  # one for each id, if the kind has them
    changes = models.TextField(default="[]")  # [id, undo data] pairs, if the kind needs them later

    class Meta:
        db_table = "trax_bulk_batch"
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["operation", "start"], name="trax_batch_start"),
        )

    def __str__(self) -> str:
        return f"Batch from {self.start}"

    @property
    def row_ids(self) -> list[Any]:
        return list(json.loads(self.keys))

    def read(self) -> tuple[list[Any], list[Any]]:
        return self.row_ids, json.loads(self.payloads or "[]")


class BulkFailure(models.Model):
    operation = models.ForeignKey(
        BulkOperation, models.DO_NOTHING, related_name="failures", db_index=False
    )
    number = models.BigIntegerField()  # the row's id if an integer, else its place in the plan
    key = models.TextField()
    reason = models.TextField()

    class Meta:
        db_table = "trax_bulk_failure"
        default_permissions = ()
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["operation", "number"], name="trax_failure_number"),
        )

    def __str__(self) -> str:
        return f"{self.key}: {self.reason}"

    @staticmethod
    def number_of(row_id: Any, position: int) -> int:
        return row_id if isinstance(row_id, int) else position + 1
