from datetime import UTC, datetime

import pytest

from deadletters.grouping import cause_of, chosen_cause
from deadletters.models import DeadLetter
from tests.support import bulk
from tests.support.factories import DeadLetterFactory, UserFactory, many
from tests.support.interfaces import command
from tests.support.trains import Account, Job
from tests.trax.console.support import CAUSES as PAGES
from tests.trax.console.support import Console, links, text, url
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
        (
            "503 Server Error: Unavailable for url: https://shop.test/products/red-kettle",
            "503 Server Error: Unavailable for url: https://eu.shop.test/products/mug?a=b",
        ),
        ("cannot open /data/alpha/beta.pdf", "cannot open /srv/gamma.txt"),
        ("cannot open data/alpha.pdf: denied", "cannot open C:\\data\\beta: denied"),
        ("Key (username)=(ada) already exists", "Key (username)=(Bob (jr) O'Neil) already exists"),
        ("No user 'ada'", "No user 'grace'"),
        ("No mailbox ada@shop.com.", "No mailbox bob@mail.shop.de."),
        ('{"error": "declined", "user": "ada"}', '{"error": "declined", "user": "bob"}'),
        ("Order 401 not found", "Order 503 not found"),
        ("404 rows failed", "500 rows failed"),
        ("Bad zip code 10115", "Bad zip code 75001"),
        ("expected 12 but got 404", "expected 12 but got 17"),
        ("Expected 500 rows but got 404", "Expected 500 rows but got 499"),
        ("got 404, expected 950", "got 503, expected 75"),
        ("Could not resolve host: acme.com", "Could not resolve host: api.globex.co.uk"),
        ("Cannot connect to shop1.acme.io:443.", "Cannot connect to www.globex.de:8443."),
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


@pytest.mark.parametrize(
    ("exception", "one", "other"),
    [
        ("E", "HTTP 401 from gateway", "HTTP 503 from gateway"),
        (
            "E",
            "502 Server Error: for url: https://a.test",
            "503 Server Error: for url: https://a.test",
        ),
        ("E", "Client error '401 Unauthorized' for url", "Client error '403 Forbidden' for url"),
        ("E", '{"error": "card_declined"}', '{"error": "rate_limited"}'),
        ("E", "{'error': {'code': 'card_declined'}}", "{'error': {'code': 'rate_limited'}}"),
        ("E", """Got b'{"error": "card_declined"}'""", """Got b'{"error": "rate_limited"}'"""),
        ("KeyError", "'region'", "'currency'"),
        ("E", "expected 200 but got 404", "expected 200 but got 503"),
        ("E", "expected 201 but got 200", "expected 201 but got 204"),
        ("E", "Expected 3 rows, server said 401", "Expected 3 rows, server said 503"),
        ("E", "assert 404 == 200", "assert 500 == 200"),
        ("E", "Could not connect to db.internal", "Could not connect to cache.internal"),
        ("E", "column users.email does not exist", "column users.name does not exist"),
        ("ModuleNotFoundError", "No module named 'scipy.io'", "No module named 'skimage.io'"),
        ("E", "The '90s plan is closed", "The '90s plan is full"),
        ("E", "Key (username)=(ada) already exists", "Key (email)=(ada) already exists"),
        ("E", 'column "region" does not exist', 'column "currency" does not exist'),
        ("E", "Its process exited with code 3.", "Its process exited with code 4."),
    ],
)
def test_a_status_a_code_or_a_name_splits_a_cause(exception, one, other):
    assert cause_of("t", exception, "", one) != cause_of("t", exception, "", other)


def test_a_key_that_is_an_id_does_not_split_a_cause():
    assert cause_of("t", "KeyError", "", "'order_7'") == cause_of("t", "KeyError", "", "'order_81'")


def test_a_bug_is_told_by_its_function_and_not_by_its_line_or_folder():
    def raised_in(folder, line, function):
        trace = f'Traceback:\n  File "{folder}/trains.py", line {line}, in {function}\n'
        trace += "AssertionError\n"
        return cause_of("t", "AssertionError", "", "AssertionError", trace)

    assert raised_in("/v1", 7, "pay") == raised_in("/v2", 9, "pay") != raised_in("/v1", 7, "send")


@pytest.mark.slow
@pytest.mark.parametrize(
    "piece",
    [
        *["a", "a.", "“", " '\\", "\\'", ")=(", "/a.1", "_a", "1,", "#,", "/Aa Aa", "Aa ", "aA"],
        *["id=", "id a.", "# a", " 'a", "Command '", "\n", " ", "a-", "\n  | ", "a {", "('a b "],
    ],
)
def test_a_huge_message_gets_a_cause(piece):
    """A pattern that takes quadratic time would not end."""
    text = piece * 50_000

    for ending in ("\\", "…"):
        assert len(cause_of("t", "E", "", text + ending, f"KeyError: a\n{text}")) == 12


@train(name="causes.chooses", max_retries=0)
def chooses(run, account: Account):
    error = (TimeoutError if account.is_trial else ValueError)(*account.tags)
    error.trax_cause = f"login {account.password.get_secret_value()}"
    raise error


def test_an_exception_chooses_its_cause_without_its_secrets(db):
    chooses.enqueue(Account(customer_id=1, password="first-secret", tags=["One"]))
    chooses.enqueue(Account(customer_id=2, password="second-secret", tags=["Two"], is_trial=True))

    drain()

    one, other = DeadLetter.objects.values_list("cause", flat=True)
    assert one == other


def test_a_chosen_cause_stays_within_its_train():
    assert chosen_cause("t", "gateway") != chosen_cause("u", "gateway")


def test_every_interface_shows_the_commonest_messages_of_a_cause(api):
    DeadLetterFactory(cause="abc", reason="<b>Rare</b>")
    many(DeadLetterFactory, 2, cause="abc", reason="Usual")
    DeadLetterFactory(cause="abc", reason="Resolved", status="ACKNOWLEDGED")
    DeadLetterFactory(reason="Another cause")
    console = Console(UserFactory(is_staff=True, is_superuser=True))
    expected = [{"reason": "Usual", "count": 2}, {"reason": "<b>Rare</b>", "count": 1}]

    assert api.query('deadLetters { causeMessages(cause: "abc") { reason count } }') == expected
    assert command("cause", "abc", "--json").json["messages"] == expected
    assert command("cause", "abc").out.split() == ["2", "Usual", "1", "<b>Rare</b>"]
    assert "messages Usual 2 <b>Rare</b> 1" in text(console.get(url(PAGES, "cause", "abc")))
    assert url(PAGES, "cause", "abc") in links(console.get(url(PAGES)))


def test_a_cause_with_nothing_awaiting_is_not_found(db):
    console = Console(UserFactory(is_staff=True, is_superuser=True))

    assert console.get(url(PAGES, "cause", "abc")).status_code == 404
    assert "No dead letter awaits" in command("cause", "abc").err
