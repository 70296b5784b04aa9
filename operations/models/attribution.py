from django.contrib.auth import get_user_model
from django.db import models
from django.db.models import Q


def by_actor(text: str) -> Q:
    """Matches the rows of a username, a key's name, or a label such as `user:3`."""
    name, users = text.strip(), get_user_model()
    # A user's rows are shown under the name that they have now.
    named = users._default_manager.filter(Q((users.USERNAME_FIELD, name)))
    labels = [name, f"apikey:{name}", f"cli:{name}"]
    return Q(actor__in=labels) | Q(user__in=named) | Q(user=None, username=name)


class Attributed(models.Model):
    """A row that outlives its `user`, and keeps their name."""

    # The column is nullable with no default, so that adding it does not rewrite a large table.
    username = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001

    class Meta:
        abstract = True

    def get_username(self) -> str:
        """Return the user's name, or their last one if deleted. It is "" for the command line."""
        user = getattr(self, "user", None)
        return str(user.get_username() if user else self.username or "")
