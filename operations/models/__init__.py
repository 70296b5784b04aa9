from operations.models.audit import AuditEntry
from operations.models.operation import BulkOperation, CanaryState, NodeLock, Source, Status
from operations.models.plan import Batch, BulkFailure
from operations.models.quota import QuotaUsage

__all__ = [
    "AuditEntry",
    "Batch",
    "BulkFailure",
    "BulkOperation",
    "CanaryState",
    "NodeLock",
    "QuotaUsage",
    "Source",
    "Status",
]
