"""Stores new manifests, each at most once for its ref."""

from collections.abc import Callable, Sequence
from http import HTTPStatus

from manifests.access import INPUT_GUARDED, guarded_trains, hidden_trains
from manifests.models import Manifest
from operations.actors import Actor
from operations.batches.items import REF_TAKEN, Effect, Result
from operations.db.sql import AnyOf

FORBIDDEN_TRAIN = "You may not use this train."


def forbidden() -> Result:
    return Result.failure(HTTPStatus.FORBIDDEN, FORBIDDEN_TRAIN)


def input_guarded() -> Result:
    return Result.failure(HTTPStatus.FORBIDDEN, INPUT_GUARDED)


def refusal_of_new_input(actor: Actor) -> Callable[[str], Result | None]:
    """Return a function that says why the actor may not give a train a new input, if so."""
    hidden, guarded = hidden_trains(actor), guarded_trains(actor)

    def refusal(train_name: str) -> Result | None:
        if train_name in hidden:
            return forbidden()
        return input_guarded() if train_name in guarded else None

    return refusal


def store_once(
    manifests: Sequence[Manifest], store: Callable[[list[Manifest]], None], actor: Actor
) -> list[Result]:
    """Have `store` save those whose refs are new. Repeating a manifest is not an error."""
    refusal = refusal_of_new_input(actor)
    allowed = [manifest for manifest in manifests if not refusal(manifest.train_name)]
    stored = Manifest.objects.filter(AnyOf("external_id", [each.external_id for each in allowed]))
    holders = {each.external_id: each for each in stored.only("external_id", "fingerprint")}
    store([each for each in allowed if holders.setdefault(each.external_id, each) is each])

    def result(manifest: Manifest) -> Result:
        if refused := refusal(manifest.train_name):
            return refused
        holder = holders[manifest.external_id]
        if holder.fingerprint != manifest.fingerprint:
            return Result.failure(HTTPStatus.CONFLICT, REF_TAKEN)
        return Result.success(Effect.CREATED if holder is manifest else Effect.EXISTING, holder.pk)

    return list(map(result, manifests))
