"""The results of an item whose train the actor may not use."""

from collections.abc import Callable
from http import HTTPStatus

from manifests.access import INPUT_GUARDED, guarded_trains, hidden_trains
from operations.actors import Actor
from operations.batches.items import Result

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
