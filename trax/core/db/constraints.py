"""Shapes of CHECK constraint that several models share."""

from django.db.models import CheckConstraint, Q


def exactly_when(first: Q, second: Q, *, name: str) -> CheckConstraint:
    return CheckConstraint(condition=(first & second) | (~first & ~second), name=name)
