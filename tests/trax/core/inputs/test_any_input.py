"""Generated input types and values: each arrives as it was, or is refused."""

import dataclasses
import enum
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Any
from uuid import UUID

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import AfterValidator, BaseModel, Field, SecretStr, TypeAdapter, create_model

from trax import testing
from trax.trains import Invalid, train


class Size(enum.Enum):
    SMALL = "s"
    LARGE = 2


TEXT = st.text(st.characters(codec="utf-8"), max_size=4)
# Each is an annotation, a strategy for its values, and whether all of them must be accepted.
KEYS = [
    (int, st.integers(), True),
    (str, TEXT, True),
    (UUID, st.uuids(), True),
    (date, st.dates(), True),
]
LEAVES = [
    *KEYS,
    (bool, st.booleans(), True),
    (float, st.floats(allow_nan=False, allow_infinity=False), True),
    (Decimal, st.decimals(allow_nan=False, allow_infinity=False, places=2), True),
    (datetime, st.datetimes(), True),
    (timedelta, st.timedeltas(timedelta(days=-99), timedelta(days=99)), True),
    (Size, st.sampled_from(Size), True),
    (SecretStr, TEXT.map(SecretStr), True),
    (float, st.floats(), False),
    (bytes, st.binary(max_size=3), False),
    (Annotated[int, AfterValidator(lambda n: n * 2)], st.integers(-2, 2), False),
]
ANYTHING = st.recursive(
    st.none() | st.one_of(values for _, values, _ in LEAVES),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.tuples(inner)
        | st.dictionaries(st.integers() | TEXT, inner, max_size=2)
    ),
    max_leaves=3,
)


def as_model(first, second, exclude):
    model = create_model(
        "Model", a=(first[0], ...), b=(second[0] | None, Field(None, exclude=exclude))
    )
    fields = st.fixed_dictionaries({"a": first[1]}, optional={"b": second[1]})
    return model, fields.map(lambda values: model(**values)), first[2] and second[2] and not exclude


def as_dataclass(part):
    made = dataclasses.make_dataclass("Made", [("a", part[0])])
    return made, part[1].map(made), part[2]


def containers(parts):
    keys = st.sampled_from(KEYS)
    return st.one_of(
        parts.map(lambda p: (list[p[0]], st.lists(p[1], max_size=2), p[2])),
        parts.map(lambda p: (tuple[p[0], ...], st.tuples(p[1]), p[2])),
        parts.map(as_dataclass),
        keys.map(lambda k: (set[k[0]], st.sets(k[1], max_size=3), True)),
        st.builds(
            lambda k, p: (dict[k[0], p[0]], st.dictionaries(k[1], p[1], max_size=2), p[2]),
            keys,
            parts,
        ),
        st.builds(lambda p, q: (p[0] | q[0], p[1] | q[1], False), parts, parts),
        st.builds(as_model, parts, parts, st.sampled_from([False, False, True])),
    )


TYPES = st.recursive(st.sampled_from([*LEAVES, (Any, ANYTHING, False)]), containers, max_leaves=5)


def described(value):
    """Every type and value in it, in a form that `==` compares exactly."""
    match value:
        case BaseModel():
            parts = described(dict(value)), value.model_fields_set
        case SecretStr():
            parts = value.get_secret_value()
        case dict():
            parts = [(described(key), described(part)) for key, part in value.items()]
        case list() | tuple():
            parts = list(map(described, value))
        case set():
            parts = set(map(described, value))
        case _:
            parts = described(vars(value)) if dataclasses.is_dataclass(value) else value
    return type(value), parts


@settings(max_examples=300)
@given(TYPES, st.data())
def test_a_value_arrives_unchanged_or_is_refused(kind, data):
    annotation, values, must_be_accepted = kind
    value, received = data.draw(values), []

    @train
    def records(run, given: annotation):
        received.append(given)

    try:
        testing.run(records, value)
    except Invalid as refusal:
        assert not must_be_accepted, refusal  # noqa: PT017
        assert all(name.startswith("input") for name in refusal.fields)  # noqa: PT017
    else:
        assert described(received) == described([TypeAdapter(annotation).validate_python(value)])
