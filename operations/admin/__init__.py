"""The console's building blocks, and its pages for operations, the audit log and the quota."""

from operations.admin import audit, bulk, quota
from operations.admin.mixin import BulkActionsMixin

__all__ = ["BulkActionsMixin", "audit", "bulk", "quota"]
