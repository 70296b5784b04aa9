"""API keys. Only a key's digest is stored."""

import re
import secrets
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.contrib.auth import get_user_model
from django.db import IntegrityError, transaction

from operations import involved_trains
from operations.actors import Actor
from operations.audit import record_turned_away
from trax.core import clock
from trax.core.errors import Invalid, Refusal, Refused
from trax.models import ApiKey, ApiKeyState

_NAME = re.compile(r"[A-Za-z0-9][\w.@-]{0,99}", re.ASCII)
_LAST_USE_PRECISION = timedelta(minutes=1)  # so that a read is not also a write


def create_api_key(name: str, user: Any) -> str:
    involved_trains.note([])
    if not _NAME.fullmatch(name):
        raise Invalid({"name": "Use up to 100 letters, digits, dots, hyphens and underscores."})
    if not user.is_active:
        raise Invalid({"user": "They are deactivated, so the key would not work."})
    api_key = f"trax_{secrets.token_urlsafe(32)}"
    try:
        with transaction.atomic():
            ApiKey.objects.create(name=name, user=user, digest=_digest(api_key))
    except IntegrityError:
        raise Invalid({"name": "A key already has this name, even if it was revoked."}) from None
    return api_key


def revoke_api_key(name: str) -> None:
    involved_trains.note([])
    if not ApiKey.objects.live().filter(name=name).update(revoked_at=clock.now()):
        raise Refused(f"No live key is named {name}.", Refusal.NOT_FOUND)


def actor_of_api_key(api_key: str, route: str = "") -> Actor | None:
    """Return None for a key that does not work. If it once did, audit its use on the `route`."""
    found = ApiKey.objects.select_related("user").filter(digest=_digest(api_key)).first()
    if found is None:
        return None
    label = f"apikey:{found.name}"
    if found.state != ApiKeyState.LIVE:
        record_turned_away(label, "apikey use", route, found.user, state=found.state)
        return None
    now = clock.now()
    if found.last_used_at is None or now - found.last_used_at > _LAST_USE_PRECISION:
        ApiKey.objects.filter(pk=found.pk).update(last_used_at=now)
    return Actor(label, found.user)


def user_of_api_key_named(name: str) -> Any:
    owner = ApiKey.objects.live().filter(name=name).values("user")
    return get_user_model()._default_manager.filter(pk__in=owner).first()


def _digest(api_key: str) -> str:
    # A fast hash is enough: unlike a password, 256 random bits cannot be guessed.
    return sha256(api_key.encode()).hexdigest()
