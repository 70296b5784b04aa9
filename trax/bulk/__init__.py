"""Bulk actions for a host project's own models."""

from trax.bulk.actions import bulk_action
from trax.bulk.rows import ItemFailed
from trax.console.base.mixin import BulkActionsMixin

__all__ = ["BulkActionsMixin", "ItemFailed", "bulk_action"]
