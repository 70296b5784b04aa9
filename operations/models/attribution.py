from django.db import models


class Attributed(models.Model):
    """A row that outlives its `user`, and keeps their name."""

    # Null with no default, so that the column can be added to a large table without rewriting it.
    username = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001

    class Meta:
        abstract = True

    def get_username(self) -> str:
        """Return the user's name, or their last one if deleted. It is "" for the command line."""
        user = getattr(self, "user", None)
        return str(user.get_username() if user else self.username or "")
