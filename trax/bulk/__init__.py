"""Bulk actions for a host project's own models."""

from trax.bulk.actions import bulk_action
from trax.bulk.rows import ItemFailed
from trax.bulk.starting import Operation, plan
from trax.console.base.mixin import BulkActionsMixin

__all__ = ["BulkActionsMixin", "ItemFailed", "Operation", "bulk_action", "plan"]
