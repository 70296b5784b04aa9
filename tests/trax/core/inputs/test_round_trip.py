"""A train gets the value that was queued, or queueing is refused with the field's name."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from itertools import count
from typing import Annotated, Any, Literal
from uuid import UUID, uuid4
from zoneinfo import ZoneInfo

import pytest
from django.contrib.auth.models import Group
from django.db.models import TextChoices
from django.utils.safestring import mark_safe
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    PrivateAttr,
    Secret,
    SecretStr,
    model_serializer,
    model_validator,
)

from runs.models import QueueEntry
from tests.support.jobs import manifest
from trax import testing
from trax.trains import Invalid, train


class Charge(BaseModel):
    order_id: int


class Refund(BaseModel):
    order_id: int


class TaggedCharge(Charge):
    kind: Literal["charge"] = "charge"


class TaggedRefund(Refund):
    kind: Literal["refund"] = "refund"


class Purge(BaseModel):
    dry_run: bool = Field(default=False, exclude=True)


class Target(BaseModel):
    name: str = ""


class Webhook(Target):
    url: str


class Delivery(BaseModel):
    target: Target


class Payment(BaseModel):
    amount: Annotated[int, AfterValidator(lambda euros: euros * 100)]


class Email(BaseModel):
    to: Annotated[str, AfterValidator(str.lower)]


class Loose(BaseModel):
    extra: Any = None
    counts: dict = {}


class Patch(BaseModel, frozen=True):
    name: str | None = None
    email: str | None = None


class Colour(TextChoices):
    RED = "red"


class Paint(BaseModel):
    colour: Colour | str


class MistypedDefaults(BaseModel):
    """Its defaults are not of their fields' types, which pydantic allows."""

    price: float = 0
    total: Decimal = 0
    tags: list[str] = ()
    name: str = None


class Cached(BaseModel):
    n: int = 0
    _lock = PrivateAttr(default_factory=threading.Lock)
    _mode: str = "safe"


@dataclass
class Point:
    x: float
    label: str = ""


class Converting(BaseModel, use_enum_values=True):
    colours: list[Colour] = Field(default_factory=lambda: [Colour.RED])
    _made_at: int = PrivateAttr(default_factory=count().__next__)


@dataclass
class Priced:
    price: Decimal = 0


class Login(BaseModel):
    token: SecretStr

    @model_serializer
    def as_header(self):
        return {"header": f"Bearer {self.token.get_secret_value()}"}

    @model_validator(mode="before")
    @classmethod
    def from_header(cls, data):
        return {"token": data["header"].removeprefix("Bearer ")} if "header" in data else data


def in_mode(mode):
    cached = Cached()
    cached._mode = mode
    return cached


REFUSED = {
    "look-alike": (Charge | Refund, lambda: Refund(order_id=7), "input: .*Refund.*Charge.*Literal"),
    "excluded": (Purge, lambda: Purge(dry_run=True), r"input\.dry_run: .*exclude=True"),
    "subclass": (
        Delivery,
        lambda: Delivery(target=Webhook(url="u")),
        r"input\.target: .*as Webhook",
    ),
    "validator": (Payment, lambda: Payment(amount=5), r"input\.amount: .*validator"),
    "int keys": (Loose, lambda: Loose(counts={7: 3}), r"input\.counts: .*dict\[int"),
    "keys merge": (Loose, lambda: Loose(counts={1: "a", "1": "b"}), r"input\.counts: "),
    "tuple": (Loose, lambda: Loose(extra=[(1, 2)]), r"input\.extra\.0: .*tuple"),
    "UUID": (Loose, lambda: Loose(extra=uuid4()), r"input\.extra: .*UUID"),
    "Decimal": (Loose, lambda: Loose(extra=Decimal(1)), r"input\.extra: .*Decimal"),
    "untyped NaN": (Loose, lambda: Loose(extra=float("nan")), r"input\.extra: JSON cannot"),
    "typed NaN": (Point, lambda: Point(float("nan")), r"input\.x: JSON cannot"),
    "queryset": (Loose, lambda: Loose(extra=Group.objects.all()), r"input\.extra: .*QuerySet"),
    "enum or text": (Paint, lambda: Paint(colour=Colour.RED), r"input\.colour: .*Colour"),
    "private": (Cached, lambda: in_mode("fast"), r"input\._mode: .*private"),
    "zoned time": (time, lambda: time(1, tzinfo=ZoneInfo("Europe/Paris")), "input: "),
    "generator": (Iterable[int], lambda: iter([1]), "input: .*as a list"),
}
KEPT = {
    "tagged union": (TaggedCharge | TaggedRefund, TaggedRefund(order_id=7)),
    "excluded at its default": (Purge, Purge(dry_run=False)),
    "idempotent validator": (Email, Email(to="Ada@Example.org")),
    "typed keys": (dict[int, int], {7: 3}),
    "choices and safe text": (Loose, Loose(extra=[Colour.RED, mark_safe("<b>")])),
    "mistyped defaults": (MistypedDefaults, MistypedDefaults()),
    "mistyped dataclass": (Priced, Priced()),
    "dataclass": (Point, Point(1)),
    "secret model": (Secret[Patch], Secret[Patch](Patch(name="a"))),
    "set of secrets": (set[SecretStr], {SecretStr("b"), SecretStr("a")}),
    "time zone": (datetime, datetime(2026, 7, 1, tzinfo=ZoneInfo("Europe/Paris"))),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_would_arrive_changed_is_refused_with_advice(recorder, from_python, case):
    annotation, make, advice = REFUSED[case]

    with pytest.raises(Invalid, match=advice):
        from_python(recorder(annotation), make())
    assert not QueueEntry.objects.exists()


@pytest.mark.parametrize("case", KEPT)
def test_an_ordinary_value_arrives_equal(recorder, from_python, case):
    annotation, value = KEPT[case]
    receiver = recorder(annotation)

    from_python(receiver, value)

    assert receiver.run() == value


@pytest.mark.parametrize(
    ("annotation", "data", "field"),
    [(Purge, {"dry_run": True}, "dry_run"), (Payment, {"amount": 5}, "amount")],
)
def test_json_that_would_arrive_changed_is_refused(recorder, from_json, annotation, data, field):
    with pytest.raises(Invalid, match=rf"input\.{field}: "):
        from_json(recorder(annotation), data)
    assert not QueueEntry.objects.exists()


def sent(patches):
    return [patch.model_dump(exclude_unset=True) for patch in patches]


def test_a_partial_update_from_python_stays_partial(recorder, from_python):
    receiver = recorder(list[Patch])

    from_python(receiver, [Patch(name="a"), Patch(email=None), Patch()])

    assert sent(receiver.run()) == [{"name": "a"}, {"email": None}, {}]


def test_a_partial_update_from_json_stays_partial(recorder, from_json):
    receiver = recorder(Patch)

    from_json(receiver, {"email": None})

    assert sent([receiver.run()]) == [{"email": None}]


def test_partial_updates_in_a_set_stay_partial(recorder):
    receiver = recorder(frozenset[Patch])

    receiver.train.enqueue({Patch(name="b"), Patch(email="a"), Patch(name="c", email=None)})

    assert sorted(map(len, sent(receiver.run()))) == [1, 1, 2]


def test_a_partial_update_stays_partial_through_a_retry_and_a_requeue(api):
    received = []

    @train(max_retries=1)
    def fails(run, patch: Patch):
        received.append(patch)
        raise TimeoutError

    fails.enqueue(Patch(name="a"))
    testing.drain()
    api.mutate("deadLetters { requeueAllDeadLetters { id } }")
    testing.drain()

    assert sent(received) == [{"name": "a"}] * 4


@pytest.mark.parametrize(
    ("edit", "expected"),
    [({"name": "b", "email": None}, {"name": "b"}), ({"email": None}, {"email": None})],
)
def test_an_edit_does_not_mark_unchanged_fields_as_set(recorder, api, edit, expected):
    receiver = recorder(Patch)
    manifest(train=receiver.train.name, input={"name": "a"})

    manifest(train=receiver.train.name, input=edit)
    api.mutate('triggerManifest(externalId: "job") { success }')

    assert sent([receiver.run()]) == [expected]


def test_a_default_factory_does_not_run_again(recorder, from_python):
    numbers = count()

    class Numbered(BaseModel):
        number: int = Field(default_factory=lambda: next(numbers))
        id: UUID = Field(default_factory=uuid4)

    receiver, value = recorder(Numbered), Numbered()
    from_python(receiver, value)

    assert (receiver.run(), next(numbers)) == (value, 1)


def test_a_default_keeps_the_type_that_it_was_written_in(recorder):
    receiver = recorder(MistypedDefaults)

    receiver.train.enqueue(MistypedDefaults())

    assert [type(value) for _, value in receiver.run()] == [int, int, tuple, type(None)]


def test_private_attributes_that_the_caller_left_alone_are_ignored(recorder):
    receiver = recorder(Cached)

    receiver.train.enqueue(Cached(n=1))

    assert receiver.run().n == 1


def test_a_time_in_the_hour_that_repeats_arrives_as_the_same_instant(recorder):
    receiver = recorder(datetime)

    receiver.train.enqueue(datetime(2026, 10, 25, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Paris")))

    assert receiver.run().isoformat() == "2026-10-25T02:30:00+01:00"


def test_a_refusal_shows_no_key_or_value_of_a_secret(recorder):
    with pytest.raises(Invalid) as refusal:
        recorder(Secret[dict]).train.enqueue({"hush": ("hush",)})

    assert "hush" not in str(refusal.value)


def test_with_no_input_a_train_gets_its_parameters_default():
    @train
    def renames(run, patch: Patch = Patch(name="anon")):  # noqa: B008
        return patch.name

    assert testing.run(renames) == "anon"


def test_a_default_that_was_never_validated_arrives_as_declared(recorder):
    receiver = recorder(Converting)

    receiver.train.enqueue(Converting())

    assert receiver.run().colours == ["red"]


def test_a_secret_that_a_serializer_moves_is_masked(recorder):
    receiver = recorder(list[Login])

    receiver.train.enqueue([Login(token="hush-hush")])

    assert QueueEntry.objects.get().input == '["**********"]'
    assert receiver.run() == [Login(token="hush-hush")]
