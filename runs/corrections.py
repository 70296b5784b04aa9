"""A correction of jobs' inputs, as the kinds EDIT and REQUEUE take it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from django.db.models import F, QuerySet
from pydantic import AfterValidator, Field

from manifests.access import INPUT_GUARDED, guarded_trains
from manifests.trains.registry import Definition, definition_named, has_train
from operations.actors import Actor
from operations.bulk.options import SHAPES_PLAN, Options
from operations.bulk.summary import MAX_LISTED, Change, RowValues
from trax.core.db.paging import walk_large
from trax.core.db.sizes import StoredBytes
from trax.core.db.sql import Column
from trax.core.errors import Invalid
from trax.core.inputs.edits import (
    HOLDS_A_SECRET,
    InputEdit,
    Steps,
    changed_parts,
    overlap,
)
from trax.core.inputs.json_data import field_name
from trax.core.inputs.paths import (
    MAX_PATHS,
    Assignments,
    Paths,
    check_field_path,
    parse_assignment,
    parse_path,
)
from trax.core.inputs.serialization import MASK
from trax.core.inputs.stand_ins import with_stand_ins
from trax.core.inputs.stored import Input
from trax.core.values import Text

CHANGE_INPUT_PERMISSION = "runs.add_queueentry"  # since it chooses what a job does
MANIFESTS_OWN = "Its input is its manifest's. Edit the manifest instead."
REHEARSED_ROWS = 50_000
_SPOT_CHECKS = 20  # in a batch that is only skimmed
_NOT_JSON = object()

_Values = tuple[str, ...]  # as JSON, one for each path that a correction names


def _check_rename(text: str) -> str:
    old, equals, new = text.partition("=")
    if not equals:
        raise ValueError("Give OLD=NEW, such as zip=postcode.")
    check_field_path(old)
    check_field_path(new)
    return text


class CorrectionOptions(Options):
    secrets_of_row: ClassVar[Column] = F("secrets")

    set: Assignments | None = Field(
        default=None,
        description="Give a field of the input a new value, as PATH=VALUE.",
        json_schema_extra=SHAPES_PLAN,
    )
    unset: Paths | None = Field(
        default=None,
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
        stored = _stored_secret_paths(rows, self.secrets_of_row)
        for path in typed:
            is_declared = any(each.takes_secret_at(path) for each in types)
            if is_declared or any(overlap(path, secret) for secret in stored):
                raise Invalid({field_name(path): HOLDS_A_SECRET})
        return self


def _stored_secret_paths(rows: QuerySet[Any], secrets: Column) -> set[Steps]:
    with_secrets = rows.annotate(stored_secrets=secrets).filter(stored_secrets__gt="")
    texts = with_secrets.values_list("stored_secrets", flat=True)
    found = walk_large(texts, StoredBytes("stored_secrets"))
    return {path for text in found for path in Input(secrets=text).secret_values()}


class Correction(NamedTuple):
    """What a correction makes of one job's input."""

    problem: str = ""  # why it cannot be applied
    values: RowValues | None = None  # none for an input that may not be corrected at all
    stored: Input | None = None  # none if there is a problem, or if it was only skimmed
    key: str | None = None


class Corrector:
    """Corrects the inputs of one batch."""

    def __init__(self, edit: InputEdit, actor: Actor, *, is_plan: bool = False) -> None:
        """A plan validates with made-up secrets where it can, so that it confirms no guess."""
        self._is_plan = is_plan
        self._edit, self._guarded = edit, guarded_trains(actor)
        self._last: tuple[str, Input, Correction] | None = None  # jobs often share an input
        # Rows with the same values share them, which spares the garbage collector much work.
        self._asked: dict[tuple[_Values, _Values], RowValues] = {}
        # By train, and by the values that an input has before the edit, and as they were typed.
        self._skimmed: dict[tuple[str, _Values], Correction] = {}
        self._validated: dict[tuple[str, _Values], _Values] = {}
        # What an edit leaves at a place in a list also depends on the list's other items.
        self._enters_a_list = any(step.isdigit() for path in edit.paths for step in path)

    def correct(self, train_name: str, stored: Input, of_manifest: bool) -> Correction:
        if problem := self._why_fixed(train_name, of_manifest):
            return Correction(problem)
        if not self._last or self._last[:2] != (train_name, stored):
            self._last = (train_name, stored, self._correct(train_name, stored))
        return self._last[2]

    def _correct(self, train_name: str, stored: Input) -> Correction:
        definition, old = definition_named(train_name), stored.masked()
        try:
            edited, key = self._applied(definition, stored)
        except Invalid as error:
            asked = self._changes(self._edit.shown_in(old), self._as_typed(train_name, stored))
            return Correction(str(error), asked)
        new = edited.masked()
        asked = self._changes(self._edit.shown_in(old), self._edit.shown_in(new))
        others = list(map(Change._make, changed_parts(old, new, besides=self._edit.paths)))
        return Correction("", asked._replace(others=others) if others else asked, edited, key)

    def _applied(self, definition: Definition, stored: Input) -> tuple[Input, str | None]:
        def apply(to: Input) -> tuple[Input, str | None]:
            edited = self._edit.applied_to(to, definition.input_type)
            if edited.text == to.text:
                return stored, definition.key_of(to)
            # A plan stores nothing, so only a key function could ask it which fields were set.
            if not self._is_plan or definition.options.key:
                edited = edited.edited_from(to)
            return Input(edited.text, stored.secrets, edited.fields_set), definition.key_of(edited)

        if self._is_plan and stored.secrets:
            made_up = with_stand_ins(stored)
            with suppress(Invalid):  # usually validation alters nothing, whatever the secrets are
                edited, key = apply(made_up)
                if edited.masked() == self._edit.unchecked(stored, definition.input_type):
                    return edited, key
            # The train may refuse a stand-in, as for a checksum, or work out another field from it.
            as_it_is = _validated(definition, stored)
            if _validated(definition, made_up) == as_it_is:
                try:
                    return apply(made_up)
                except Invalid:
                    # If the input was invalid before the edit too, the stand-in may be to blame.
                    if as_it_is is not None:
                        raise
        return apply(stored)

    def skim(self, train_name: str, stored: Input, of_manifest: bool) -> Correction:
        """Find an input's old and new values without validating it, which is most of the cost.

        Validation may alter what was typed, as when it fills in a default. So the first input that
        is given each new value is validated, and stands for the others.
        """
        if problem := self._why_fixed(train_name, of_manifest):
            return Correction(problem)
        before = self._edit.shown_in(stored.masked())
        if found := self._skimmed.get((train_name, before)):
            return found
        typed = self._as_typed(train_name, stored)
        if (train_name, typed) not in self._validated and len(self._validated) < _SPOT_CHECKS:
            found = self.correct(train_name, stored, of_manifest)
            if not found.stored:
                return found
            self._validated[train_name, typed] = self._edit.shown_in(found.stored.masked())
        after = self._validated.get((train_name, typed), typed)
        found = Correction("", self._changes(before, after))
        if not self._enters_a_list and len(self._skimmed) < MAX_LISTED:
            self._skimmed[train_name, before] = found
        return found

    def _why_fixed(self, train_name: str, of_manifest: bool) -> str:
        if of_manifest:
            return MANIFESTS_OWN
        try:
            definition_named(train_name)  # which may import a task that turns out to be guarded
        except Invalid as error:
            return str(error)
        return INPUT_GUARDED if train_name in self._guarded else ""

    def _as_typed(self, train_name: str, stored: Input) -> _Values:
        input_type = definition_named(train_name).input_type
        return self._edit.shown_in(self._edit.unchecked(stored, input_type))

    def _changes(self, before: _Values, after: _Values) -> RowValues:
        if not (values := self._asked.get((before, after))):
            values = RowValues(tuple(map(Change, self._edit.paths.values(), before, after)))
            if len(self._asked) < MAX_LISTED:
                self._asked[before, after] = values
        return values


def _validated(definition: Definition, stored: Input) -> tuple[str, bool] | None:
    """Validate an input again. Return its masked text, and whether its secrets stayed as they were.

    Return None if it is invalid.
    """
    with suppress(Invalid):
        again = definition.input_type.accept_json(stored.revealed())
        return again.text, again.secret_values() == stored.secret_values()
    return None


def why_not_restored(train_name: str, actor: Actor) -> str:
    """Putting an input back is a change of input like any other."""
    if not actor.can(CHANGE_INPUT_PERMISSION):
        return f"Changing its input needs the permission {CHANGE_INPUT_PERMISSION}."
    return INPUT_GUARDED if train_name in guarded_trains(actor) else ""


def trains_needed(rows: QuerySet[Any], options: CorrectionOptions) -> list[str]:
    """A runner must have their code, to validate. A train that is gone here just fails its rows."""
    names = rows.order_by().values_list("train_name", flat=True).distinct() if options.edit else ()
    return sorted(filter(has_train, names))


def narrowing(field: str, value: str, among: Iterable[str] = ()) -> dict[str, list[str]]:
    """The filter that keeps only the jobs whose input has this value, as a summary shows the two.

    It is empty if no filter can: for a secret, for a value that was cut short, or if the filter
    would also match another of the values that this one is listed `among`.
    """
    name, _, path = field.partition(".")
    if name != "input":
        return {}
    if not value:
        return {"input_lacks": [path]} if path else {}
    data = _parsed(value)
    if data in (_NOT_JSON, MASK) or any(_also_matches(value, other) for other in among):
        return {}
    # Text loses its quotes, unless it would then be read as another value or be trimmed.
    is_plain = isinstance(data, str) and data == data.strip() and data.isprintable()
    return {"input": [f"{path}={data if is_plain and _parsed(data) is _NOT_JSON else value}"]}


def _also_matches(value: str, other: str) -> bool:
    """The filter for the number 12 matches the text "12" and the number 12.0 too."""
    data, other_data = _parsed(value), _parsed(other)
    if value == other or isinstance(data, str):
        return False
    is_equal = data == other_data and isinstance(data, bool) == isinstance(other_data, bool)
    return is_equal or other_data == value


@lru_cache(maxsize=256)
def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _NOT_JSON
