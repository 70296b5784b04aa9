"""Stores new manifests, each at most once for its ref."""

from collections.abc import Callable, Sequence
from http import HTTPStatus

from manifests.access import hidden_trains
from manifests.models import Manifest
from operations.actors import Actor
from operations.batches.items import REF_TAKEN, Effect, Result
from operations.db.sql import AnyOf

FORBIDDEN_TRAIN = "You may not use this train."


def forbidden() -> Result:
    return Result.failure(HTTPStatus.FORBIDDEN, FORBIDDEN_TRAIN)


def store_once(
    manifests: Sequence[Manifest], store: Callable[[list[Manifest]], None], actor: Actor
) -> list[Result]:
    """Have `store` save those whose refs are new. Repeating a manifest is not an error."""
    hidden = hidden_trains(actor)
    allowed = [manifest for manifest in manifests if manifest.train_name not in hidden]
    stored = Manifest.objects.filter(AnyOf("external_id", [each.external_id for each in allowed]))
    holders = {each.external_id: each for each in stored.only("external_id", "fingerprint")}
    store([each for each in allowed if holders.setdefault(each.external_id, each) is each])

    def result(manifest: Manifest) -> Result:
        if manifest.train_name in hidden:
            return forbidden()
        holder = holders[manifest.external_id]
        if holder.fingerprint != manifest.fingerprint:
            return Result.failure(HTTPStatus.CONFLICT, REF_TAKEN)
        return Result.success(Effect.CREATED if holder is manifest else Effect.EXISTING, holder.pk)

    return list(map(result, manifests))
