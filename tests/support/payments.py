"""A train whose jobs an operator has to correct, for the tests of plans and outcomes."""

from pydantic import BaseModel, field_validator, model_validator

from tests.support.jobs import inputs, stored_train, waiting
from trax.testing import drain


class Payment(BaseModel):
    n: int
    currency: str
    fee: int = 5
    symbol: str = ""

    @field_validator("currency")
    @classmethod
    def _upper_case(cls, currency):
        return currency.upper()

    @model_validator(mode="after")
    def _check(self):
        assert self.currency != "EUR" or self.n >= 0, "n is negative"
        if self.currency == "JPY":
            self.symbol = "¥"
        return self


def collects(run, payment: Payment):
    assert payment.currency == "EUR"


def declare():
    return stored_train(collects, name="collect", max_retries=0)


def queue(train, **counts):
    """`queue(train, EURO=3, USD=1)` queues four payments in that order, and returns their ids."""
    currencies = [currency for currency, count in counts.items() for _ in range(count)]
    return train.enqueue_many([Payment(n=n, currency=it) for n, it in enumerate(currencies)])


def dead_letter(train, **counts):
    queue(train, **counts)
    drain()


def currencies():
    return [each["currency"] for each in inputs(waiting())]
