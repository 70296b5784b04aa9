"""A correction of jobs' inputs, as the kinds EDIT and REQUEUE take it."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from django.db.models import Q, QuerySet
from pydantic import AfterValidator, Field

from manifests.access import INPUT_GUARDED, guarded_trains
from manifests.inputs.edits import HOLDS_A_SECRET, InputEdit, Steps, changed_parts, overlap
from manifests.inputs.json_data import field_name
from manifests.inputs.paths import MAX_PATHS, Assignments, parse_assignment, parse_path
from manifests.inputs.serialization import MASK
from manifests.inputs.stored import Input
from manifests.trains.registry import definition_named, has_train
from operations.actors import Actor
from operations.bulk.options import SHAPES_PLAN, Options
from operations.bulk.rehearsal import Change
from operations.db import sql
from operations.errors import Invalid
from operations.values import Text

CHANGE_INPUT_PERMISSION = "runs.add_queueentry"  # since it chooses what a job does
MANIFESTS_OWN = "Its input is its manifest's. Edit the manifest instead."
REHEARSED_ROWS = 50_000
_SECRETS_PER_READ = 5_000


def _check_field(text: str) -> str:
    if not parse_path(text):
        raise ValueError("Give the path of a field, such as customer.id.")
    return text


def _check_rename(text: str) -> str:
    old, equals, new = text.partition("=")
    if not equals:
        raise ValueError("Give OLD=NEW, such as zip=postcode.")
    _check_field(old)
    _check_field(new)
    return text


class CorrectionOptions(Options):
    to_entry: ClassVar[str] = ""  # leads from the rows to their entries, as `run__entry__` does

    set: Assignments | None = Field(
        default=None,
        description="Give a field of the input a new value, as PATH=VALUE.",
        json_schema_extra=SHAPES_PLAN,
    )
    unset: tuple[Annotated[Text, AfterValidator(_check_field)], ...] | None = Field(
        default=None,
        max_length=MAX_PATHS,
        description="Remove a field of the input, by its PATH, so that its default applies.",
        json_schema_extra=SHAPES_PLAN,
    )
    rename: tuple[Annotated[Text, AfterValidator(_check_rename)], ...] | None = Field(
        default=None,
        max_length=MAX_PATHS,
        description="Move a value to another field of the input, as OLD=NEW.",
        json_schema_extra=SHAPES_PLAN,
    )

    @cached_property
    def edit(self) -> InputEdit:
        renames = [(old, parse_path(new)) for old, new in map(parse_assignment, self.rename or ())]
        removals = list(map(parse_path, self.unset or ()))
        return InputEdit(renames, removals, list(map(parse_assignment, self.set or ())))

    @property
    def permissions(self) -> tuple[str, ...]:
        return (CHANGE_INPUT_PERMISSION,) if self.edit else ()

    def to_store(self, rows: QuerySet[Any]) -> Self:
        """Refuse a value for a secret, since an operation's options are stored and shown."""
        if not (typed := self.edit.typed_paths):
            return self
        if not rows.exists():  # so no train can say which values are secrets
            masked = [f"{each.partition('=')[0]}={MASK}" for each in self.set or ()]
            return self.model_validate(self.model_dump() | {"set": masked})
        types = [definition_named(name).input_type for name in trains_needed(rows, self)]
        # A type does not declare them all, and this process may lack a train's code.
        stored = _stored_secret_paths(rows, f"{self.to_entry}secrets")
        for path in typed:
            is_declared = any(each.takes_secret_at(path) for each in types)
            if is_declared or any(overlap(path, secret) for secret in stored):
                raise Invalid({field_name(path): HOLDS_A_SECRET})
        return self


def _stored_secret_paths(rows: QuerySet[Any], column: str) -> set[Steps]:
    chunks = sql.read_columns(rows.filter(Q((f"{column}__gt", ""))), _SECRETS_PER_READ, column)
    return {
        path
        for chunk in chunks
        for secrets in {secrets for _, secrets in chunk}
        for path in Input(secrets=secrets).secret_values()
    }


class Corrected(NamedTuple):
    stored: Input
    key: str | None


class Corrector:
    """Corrects the inputs of one batch."""

    def __init__(self, edit: InputEdit, actor: Actor) -> None:
        self._edit, self._guarded = edit, guarded_trains(actor)
        self.correct = lru_cache(maxsize=64)(self._correct)  # jobs often share an input

    def _correct(self, train_name: str, stored: Input, of_manifest: bool) -> Corrected | str:
        """Returns the reason if it cannot."""
        if of_manifest:
            return MANIFESTS_OWN
        try:
            definition = definition_named(train_name)
            if train_name in self._guarded:
                return INPUT_GUARDED
            edited = self._edit.applied_to(stored, definition.input_type)
            return Corrected(edited, definition.key_of(edited))
        except Invalid as error:
            return str(error)


def why_not_restored(train_name: str, actor: Actor) -> str:
    """Putting an input back is a change of input like any other."""
    if not actor.can(CHANGE_INPUT_PERMISSION):
        return f"Changing its input needs the permission {CHANGE_INPUT_PERMISSION}."
    return INPUT_GUARDED if train_name in guarded_trains(actor) else ""


def trains_needed(rows: QuerySet[Any], options: CorrectionOptions) -> list[str]:
    """A runner must have their code, to validate. A train that is gone here just fails its rows."""
    names = rows.order_by().values_list("train_name", flat=True).distinct() if options.edit else ()
    return sorted(filter(has_train, names))


def input_changes(old: Input, new: Input) -> Iterator[Change]:
    for parts in changed_parts(old.masked(), new.masked()):
        yield Change(*parts)
