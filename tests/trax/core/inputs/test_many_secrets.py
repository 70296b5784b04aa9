"""Scrubbing with thousands of secrets, as a long list of small models has."""

import textwrap
from base64 import b64encode

from trax.core.inputs.scrubbing import Scrubber
from trax.core.inputs.serialization import MASK
from trax.core.inputs.stored import Input

TOKENS = [f"sk_live_{n:020}{'z' * (n % 7)}" for n in range(2_000)]


def test_each_of_many_secrets_is_masked_in_any_spelling():
    scrubber = Scrubber([*TOKENS, *range(1_000, 2_000)])
    token = TOKENS[700]

    assert scrubber.scrub(",".join(TOKENS)) == ",".join([MASK] * len(TOKENS))
    assert scrubber.scrub(f"({textwrap.fill(token, 9)})") == f"({MASK})"
    assert MASK in scrubber.scrub(b64encode(f"ada:{token}".encode()).decode())
    assert scrubber.scrub("PIN 1234, order 12345 sk_live_") == f"PIN {MASK}, order 12345 sk_live_"


def test_a_text_is_not_searched_once_for_each_secret():
    searches = []

    class Text(str):
        __slots__ = ()

        def find(self, *arguments):
            searches.append(arguments)
            return super().find(*arguments)

    assert Scrubber(TOKENS).scrub(Text("Nothing secret.")) == "Nothing secret."
    assert 0 < len(searches) < len(TOKENS) / 10


def test_secrets_that_overlap_leave_nothing_of_either():
    assert Scrubber(["abcdef12", "ef12uvwx"]).scrub("<abcdef12uvwx>") == f"<{MASK}>"


def test_an_input_spells_out_its_secrets_once_for_all_its_log_lines(monkeypatch):
    stored, made, make = Input(f'"{MASK}"', '[[[], "hunter22"]]'), [], Input.scrubber
    monkeypatch.setattr(Input, "scrubber", lambda self: made.append(self) or make(self))

    assert [stored.scrub("is hunter22") for _ in range(3)] == [f"is {MASK}"] * 3
    assert len(made) == 1
