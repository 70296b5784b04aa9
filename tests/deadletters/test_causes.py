from datetime import UTC, datetime

import pytest

from deadletters.causes import cause_of
from deadletters.models import DeadLetter
from tests.support import bulk
from tests.support.factories import DeadLetterFactory
from tests.support.trains import Job
from trax.testing import drain
from trax.trains import train

CAUSES = "deadLetters { causes(take: %d) { cause trainName sampleReason count firstAt lastAt } }"


@train(name="causes.fails_in_two_ways", max_retries=0)
def fails_in_two_ways(run, job: Job):
    raise TimeoutError(f"Order {job.n} got no answer.") if job.n % 10 else KeyError("region")


def fail_100_jobs():
    """One in ten fails with a KeyError, and the rest time out."""
    for n in range(100):
        fails_in_two_ways.enqueue(Job(n=n))
    drain()


def test_failures_that_differ_only_by_an_id_share_a_cause(api):
    fail_100_jobs()

    timeouts, key_errors = api.query(CAUSES % 25)

    assert (timeouts["count"], key_errors["count"]) == (90, 10)
    assert timeouts["sampleReason"] == "TimeoutError: Order 99 got no answer."


def test_acknowledging_one_cause_leaves_the_other(api):
    fail_100_jobs()
    timeouts, key_errors = api.query(CAUSES % 25)

    bulk.run(api, "ACKNOWLEDGE", {"deadLetters": {"cause": timeouts["cause"]}}, note="Known.")

    assert api.query(CAUSES % 25) == [key_errors]
    assert DeadLetter.objects.awaiting().count() == 10


def test_the_top_cause_summarises_only_its_awaiting_dead_letters(api):
    DeadLetterFactory(cause="rare")
    for day, status in enumerate(["ACKNOWLEDGED", *["AWAITING_INTERVENTION"] * 2], 1):
        DeadLetterFactory(
            cause="usual", status=status, created_at=datetime(2026, 4, day, tzinfo=UTC)
        )

    assert api.query(CAUSES % 1) == [
        {
            "cause": "usual",
            "trainName": "test.succeeds",
            "sampleReason": "TimeoutError: No answer.",
            "count": 2,
            "firstAt": "2026-04-02T00:00:00+00:00",
            "lastAt": "2026-04-03T00:00:00+00:00",
        }
    ]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Took 30.5 s of 1,000", "Took -7 s of 12"),
        (
            "No row 0f8e2c1a-6d1b-4c3e-9a57-1b2d3c4e5f60",
            "No row abcdefab-aaaa-4bbb-8ccc-dddddddddddd",
        ),
        ("No mailbox 'ann'", 'No mailbox "bob smith"'),
        ("Bounced from ann.lee@mail.example", "Bounced from bob@shop.example"),
        ("No customer cus_NffrFeUf", "No customer cus_9s6XKzkN"),
        ("At 2026-04-03T09:00:00+02:00", "At 2027-01-01T23:59:59.123Z"),
        ("Refused by 10.0.0.1:5432", "Refused by 192.168.7.20:6432"),
        ("Missing [1, 2, 3]", "Missing [4]"),
        ("Can't find order 7, and won't retry", "Can't find order 81, and won't retry"),
    ],
)
def test_numbers_ids_and_quoted_values_do_not_split_a_cause(one, other):
    assert cause_of("t", "E", "j", one) == cause_of("t", "E", "j", other)


@pytest.mark.parametrize(
    "other",
    [
        ("u", "E", "j", "Can't read, won't retry"),
        ("t", "F", "j", "Can't read, won't retry"),
        ("t", "E", "k", "Can't read, won't retry"),
        ("t", "E", "j", "Can't write, won't retry"),
    ],
)
def test_another_train_exception_junction_or_wording_is_another_cause(other):
    assert cause_of("t", "E", "j", "Can't read, won't retry") != cause_of(*other)
