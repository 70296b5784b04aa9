"""The trains whose code this process has."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from django.core.exceptions import ImproperlyConfigured
from pydantic import PydanticUserError

from manifests.access import guarded_in_code
from manifests.trains.keys import key_text
from manifests.trains.options import TrainOptions
from trax.core.errors import Invalid
from trax.core.inputs.input_type import InputType, NoInput
from trax.core.inputs.stored import Input

PRUNE_TRAIN = "trax.prune"
CHORD_TRAIN, ENDS_TRAIN = "trax.celery.join_chord", "trax.celery.report_ends"
BEAT_TRAIN = "trax.celery.publish_entry"
ADMIN_TRAINS = (PRUNE_TRAIN, CHORD_TRAIN, ENDS_TRAIN, BEAT_TRAIN)


@dataclass(frozen=True)
class Definition:
    name: str
    function: Callable[..., Any]
    options: TrainOptions
    # Set for code that a node does not load as it starts, but imports once its `Train` is stored.
    module: str = ""
    is_guarded: bool = False  # see `manifests.access.guarded_trains`

    def key_of(self, stored: Input) -> str | None:
        """Return the input's concurrency key if the train has one, or raise `Invalid`."""
        if self.options.key is None:
            return None
        return key_text("key", self.options.key, self.input_type, stored)

    def fair_value_of(self, stored: Input) -> str | None:
        """The same for the train's `fair_by`."""
        if self.options.fair_by is None:
            return None
        return key_text("fair_by", self.options.fair_by, self.input_type, stored)

    @cached_property
    def input_type(self) -> InputType:
        # Resolved late, so that the annotation may name a class defined further down.
        _, *rest = inspect.signature(self.function).parameters.values()
        if not rest:
            return NoInput()
        annotation = Any if rest[0].annotation is inspect.Parameter.empty else rest[0].annotation
        try:
            # Evaluate only this annotation. The others may use names imported under TYPE_CHECKING.
            if isinstance(annotation, str):
                annotation = eval(annotation, inspect.unwrap(self.function).__globals__)
            return InputType(annotation, rest[0].default)
        except (NameError, PydanticUserError) as error:
            raise ImproperlyConfigured(
                f"The train {self.name} cannot take {inspect.formatannotation(annotation)} as its"
                f" input. {_advice_on_annotation(error)}"
            ) from None


class DjangoTask(Protocol):
    """What Django's `@task` returns."""

    @property
    def module_path(self) -> str: ...


definitions: dict[str, Definition] = {}
# `trax.tasks` adds to these, since it is built on this package.
adapters: list[Callable[[object], Definition | None]] = []  # each defines one kind of object
loaders: list[Callable[[str], None]] = []  # each tries to import the train of a name
finders: list[Callable[[str], None]] = []  # each defines what another library's registry holds


def discover(name: str = "") -> None:
    """Define the tasks that another library finds in its own way, and `name` if it is one."""
    for find in finders:
        find(name)


def define(definition: Definition) -> None:
    known = definitions.get(definition.name)
    if known and _origin(known) != _origin(definition):
        raise ImproperlyConfigured(
            f"Two trains are named {definition.name}: {_origin(known)} and {_origin(definition)}."
        )
    (guarded_in_code.add if definition.is_guarded else guarded_in_code.discard)(definition.name)
    definitions[definition.name] = definition


def definition_of(train: object) -> Definition:
    """Return the definition behind an object that `@train` or Django's `@task` returned."""
    if isinstance(definition := getattr(train, "definition", None), Definition):
        return definition
    for adapt in adapters:
        if definition := adapt(train):
            return definition
    raise TypeError(f"{train!r} is neither a train nor a task.")


def find_definition(name: str) -> Definition | None:
    for load in (discover, *loaders):
        if name not in definitions:
            load(name)
    return definitions.get(name)


def has_train(name: str) -> bool:
    """Whether this process has its code, which it imports now if need be."""
    return find_definition(name) is not None


def has_users_trains() -> bool:
    return any(name not in ADMIN_TRAINS for name in definitions)


def definition_named(name: str | None) -> Definition:
    if name is None:
        raise Invalid({"train": "It is required."})
    if (definition := find_definition(name)) is None:
        raise no_such_train()
    return definition


def no_such_train() -> Invalid:
    advice = "" if has_users_trains() else " None of your trains is: set TRAX_TRAINS."
    return Invalid({"train": f"No such train is loaded.{advice}"})


def _origin(definition: Definition) -> str:
    return f"{definition.function.__module__}.{definition.function.__qualname__}"


def _advice_on_annotation(error: Exception) -> str:
    if isinstance(error, NameError) or getattr(error, "code", "") == "class-not-fully-defined":
        return "It names a type that is not defined. Import that outside `if TYPE_CHECKING`."
    if getattr(error, "code", "") != "schema-for-unknown-type":
        return str(error)
    return (
        "An input is stored as JSON, so declare a type that pydantic knows. For a Django model,"
        " take its primary key, as in `def ship(run, order_id: int)`, and read the row there."
    )
