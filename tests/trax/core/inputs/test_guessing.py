"""Which values count as secrets, and where other text has them masked."""

import base64
import pprint
import re
import textwrap
from importlib import import_module
from pkgutil import iter_modules

import pytest
from pydantic import BaseModel, Secret

from runs import migrations
from trax.core.errors import Invalid
from trax.core.inputs.guessing import with_guessed_secrets
from trax.core.inputs.input_type import InputType
from trax.core.inputs.scrubbing import Scrubber
from trax.core.inputs.serialization import MASK, Dump

SECRET_NAMES = """API_KEY apiKey X-Api-Key accesstoken password2 credentials AWSKey jwt pin pinCode
    session_id sessionid otp cvv Authorization Set-Cookie client_secret private_key db_pass tokens
    connectionString card_number recovery_codes""".split()  # noqa: SIM905
OTHER_NAMES = """key keys cache_key s3_key idempotency_key keyword monkey author tokenizer pk
    max_tokens token_type token_count secret_name password_changed_at api_key_id session secretary
    shipping passed country_code""".split()  # noqa: SIM905
SECRET_TEXTS = [
    "postgres://ada:hunter22@db/shop",
    "sk_live_" + "a1" * 8,
    "-----BEGIN RSA PRIVATE KEY-----\nabc",
    "Bearer eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOjF9.abc",
]
LONG = "correct-Horse-battery-staple-" * 4


def masked(data):
    return with_guessed_secrets(Dump(data, [], {})).masked


@pytest.mark.parametrize("name", SECRET_NAMES)
def test_these_names_are_secret(name):
    assert masked({"a": [{name: {"b": 1}}]}) == {"a": [{name: MASK}]}


@pytest.mark.parametrize("name", OTHER_NAMES)
def test_these_names_are_not(name):
    assert masked({name: "x"}) == {name: "x"}


@pytest.mark.parametrize("text", SECRET_TEXTS)
def test_these_values_are_secret_under_any_name(text):
    assert masked({"key": text, "all": [text]}) == {"key": MASK, "all": [MASK]}


def test_a_count_a_flag_and_a_plain_url_are_not():
    data = {"tokens": 12, "has_password": True, "token": None, "url": "https://a.org:80/b@c"}

    assert masked(dict(data)) == data


def test_the_migrations_filter_lets_every_kind_of_secret_through():
    [name] = [it.name for it in iter_modules(migrations.__path__) if "mask_stored" in it.name]
    hints = re.compile(import_module(f"runs.migrations.{name}").HINTS, re.IGNORECASE)

    assert [text for text in SECRET_NAMES + SECRET_TEXTS if not hints.search(text)] == []


@pytest.mark.parametrize("secret", [1000, "1000", "row", "rows", 10000000])
def test_a_short_or_numeric_guess_is_left_in_other_text(secret):
    text = "Read 10000000 rows, 1000 to a row."

    assert Scrubber([], [secret]).scrub(text) == text


@pytest.mark.parametrize("secret", [1000, "1000", "abc"])
def test_a_short_or_numeric_declared_secret_is_masked_as_a_whole_word(secret):
    text = "{0}0 rows, pin={0}, pin%3D{0} and x{0}."

    assert Scrubber([secret]).scrub(text.format(secret)) == (
        f"{secret}0 rows, pin={MASK}, pin%3D{MASK} and x{secret}."
    )


@pytest.mark.parametrize(
    "wrap",
    [
        lambda text: textwrap.fill(text, 30, subsequent_indent="  | "),
        lambda text: repr(textwrap.fill(text, 30)),
        lambda text: pprint.pformat(text.encode(), width=40),
        lambda text: base64.encodebytes(text.encode()).decode(),
    ],
)
def test_a_secret_that_is_wrapped_across_lines_is_masked(wrap):
    scrubbed = Scrubber([LONG]).scrub(f"Before\n{wrap(LONG)}\nafter")

    assert re.fullmatch(rf"Before\n\W?b?'?{re.escape(MASK)}.{{0,3}}\n+after", scrubbed)


def test_the_password_of_a_secret_url_is_masked_alone():
    assert Scrubber([], [SECRET_TEXTS[0]]).scrub("Bad: hunter22") == f"Bad: {MASK}"


@pytest.mark.parametrize("accept", [InputType.accept, InputType.accept_json])
def test_an_error_names_no_key_of_a_secret_dict(accept):
    class Vault(BaseModel):
        balances: Secret[dict[str, int]]

    with pytest.raises(Invalid) as raised:
        accept(InputType(Vault), {"balances": {"DE89.3704": "many"}})

    assert list(raised.value.fields) == ["input.balances"]


def test_a_key_of_a_secret_dict_is_masked_unless_it_names_a_field():
    scrubber = Scrubber([{"DE893704": 1, "country": 2}])

    assert scrubber.scrub("DE893704 has no country") == f"{MASK} has no country"
