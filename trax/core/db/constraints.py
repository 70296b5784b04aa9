"""Shapes of constraint and index that several models share."""

from django.db.models import CheckConstraint, Index, Q


def exactly_when(first: Q, second: Q, *, name: str) -> CheckConstraint:
    return CheckConstraint(condition=(first & second) | (~first & ~second), name=name)


def index_where_set(*fields: str, name: str) -> Index:
    """Index only the rows whose first field is not null, so that other rows cost nothing."""
    return Index(fields=fields, condition=Q((f"{fields[0]}__isnull", False)), name=name)
