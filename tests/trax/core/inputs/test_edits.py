from datetime import date
from decimal import Decimal
from typing import Any, Literal
from uuid import UUID, uuid4

import pytest
from pydantic import BaseModel, Field, SecretStr, field_validator

from runs.corrections import CorrectionOptions
from trax.core.errors import Invalid
from trax.core.inputs.input_type import InputType


class Line(BaseModel):
    sku: str
    count: int = 1


class Login(BaseModel):
    user: str
    password: SecretStr


class Order(BaseModel):
    currency: Literal["EUR", "USD"] = "EUR"
    code: str = ""
    total: Decimal = Decimal(0)
    due: date | None = None
    is_paid: bool = False
    either: int | str = 0
    lines: list[Line] = []
    extra: dict[str, Any] = {}
    token: SecretStr | None = None
    logins: list[Login] = []
    uuid: UUID = Field(default_factory=uuid4)

    @field_validator("code")
    @classmethod
    def _is_short(cls, code):
        assert len(code) < 6, f"{code} is too long"
        return code


ORDER = InputType(Order)


def edited(order, **options):
    edit = CorrectionOptions(**options).edit
    stored = ORDER.accept(order)
    return ORDER.arguments(edit.applied_to(stored, ORDER).edited_from(stored))[0]


@pytest.mark.parametrize(
    ("assignment", "changes"),
    [
        ("code=007", {"code": "007"}),
        ("code=null", {"code": "null"}),
        ("total=19.990", {"total": Decimal("19.990")}),
        ("due=2026-04-03", {"due": date(2026, 4, 3)}),
        ("due=null", {"due": None}),
        ("is_paid=True", {"is_paid": True}),
        ("either=7", {"either": 7}),
        ("lines.0.count=3", {"lines": [Line(sku="a", count=3)]}),
        ('lines=[{"sku": "b"}]', {"lines": [Line(sku="b")]}),
        ("extra.text=7", {"extra": {"text": "7", "number": 1}}),
        ("extra.number=7.5", {"extra": {"text": "t", "number": 7.5}}),
        ("extra.new.deep=7", {"extra": {"text": "t", "number": 1, "new": {"deep": 7}}}),
    ],
)
def test_a_value_is_read_as_its_declared_type_or_else_its_old_one(assignment, changes):
    order = Order(due=date(2020, 1, 1), lines=[Line(sku="a")], extra={"text": "t", "number": 1})

    assert dict(edited(order, set=[assignment])) == dict(order) | changes


@pytest.mark.parametrize(
    ("assignment", "field"),
    [
        ("currency=GBP", "input.currency"),
        ("colour=red", "input.colour"),
        ("lines.5.count=1", "input.lines.5.count"),
        ("lines.0.count=many", "input.lines.0.count"),
        ("code.part=1", "input.code.part"),
        ("extra.number=many", "input.extra.number"),
        ("extra.number=NaN", "input.extra.number"),
    ],
)
def test_a_value_that_does_not_fit_names_its_field(assignment, field):
    with pytest.raises(Invalid) as refusal:
        edited(Order(lines=[Line(sku="a")], extra={"number": 1}), set=[assignment])

    assert list(refusal.value.fields) == [field]


def test_other_fields_stay_unset():
    assert edited(Order(code="a"), set=["currency=USD"]).model_fields_set == {"code", "currency"}


def test_unsetting_restores_the_default():
    assert edited(Order(currency="USD"), unset=["currency", "absent"]).currency == "EUR"


def test_renaming_repairs_an_input_from_before_a_deploy():
    old = InputType(dict).accept({"name": "a"})

    new = CorrectionOptions(rename=["name=code"]).edit.applied_to(old, ORDER)

    assert ORDER.arguments(new)[0].code == "a"


def test_renaming_overwrites_nothing():
    with pytest.raises(Invalid, match="already has another value"):
        edited(Order(code="a", extra={"old": "b"}), rename=["extra.old=code"])


WITH_SECRETS = Order(logins=[Login(user=name, password=f"secret-{name}") for name in "ab"])


@pytest.mark.parametrize(
    "options",
    [
        {"set": ["logins.0.password=x"]},
        {"set": ["logins=[]"]},
        {"set": ["={}"]},
        {"set": ["token=new-secret"]},
        {"unset": ["logins.0"]},
        {"rename": ["logins.0.password=extra.out"]},
        {"rename": ["logins=extra.out"]},
        {"rename": ["code=token"]},
    ],
)
def test_no_secret_can_be_changed_moved_or_made(options):
    with pytest.raises(Invalid, match="cannot touch a secret"):
        edited(WITH_SECRETS, **options)


def test_a_field_beside_a_secret_can_be_edited():
    login = edited(WITH_SECRETS, set=["logins.0.user=c"]).logins[0]

    assert (login.user, login.password.get_secret_value()) == ("c", "secret-a")


def test_a_refusal_does_not_confirm_a_guess():
    def refusal_of(guess):
        with pytest.raises(Invalid) as refusal:
            edited(WITH_SECRETS, set=[f"code={guess}"])
        return str(refusal.value)

    assert refusal_of("secret-a") == refusal_of("secret-z")


def test_an_index_cannot_be_respelled_to_reach_a_secret():
    with pytest.raises(Invalid, match="no such place"):
        edited(WITH_SECRETS, set=["logins.00.password=secret-a"])
