"""The migration `deadletters/0003_regroup` imports this name from here."""

from trax.core.db.sql import AnyOf

__all__ = ["AnyOf"]
