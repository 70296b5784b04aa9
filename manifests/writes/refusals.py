"""The results of an item whose train the actor may not use."""

from collections.abc import Callable
from http import HTTPStatus

from manifests.access import INPUT_GUARDED, guarded_trains, hidden_trains
from manifests.trains.registry import no_such_train
from operations.actors import Actor
from operations.batches.items import Result


def unknown_train() -> Result:
    """The result for a restricted train, which must be that of a train that does not exist."""
    return Result.invalid(no_such_train())


def input_guarded() -> Result:
    return Result.failure(HTTPStatus.FORBIDDEN, INPUT_GUARDED)


def refusal_of_new_input(actor: Actor) -> Callable[[str], Result | None]:
    """Return a function that says why the actor may not give a train a new input, if so."""
    hidden, guarded = hidden_trains(actor), guarded_trains(actor)

    def refusal(train_name: str) -> Result | None:
        if train_name in hidden:
            return unknown_train()
        return input_guarded() if train_name in guarded else None

    return refusal
