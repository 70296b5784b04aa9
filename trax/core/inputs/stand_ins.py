"""Makes an input whose secrets are made up, to learn what a train's own code does without them.

A validator or a `key` function may compare a secret with a value that a user typed. Its answer for
the real secret would then confirm a guess, and its answer for a made-up one cannot.
"""

from dataclasses import replace
from typing import Any

from pydantic_core import from_json

from trax.core.db.json_text import dump_json
from trax.core.inputs.stored import Input


def with_stand_ins(stored: Input, variant: int = 0) -> Input:
    """Replace each secret with a stand-in of the same shape, so the input likely stays valid.

    Equal secrets stay equal. The stand-ins of the next `variant` differ in each letter and digit.
    """
    numbers: dict[str, int] = {}
    entries = from_json(stored.secrets)
    made_up = [
        [path, _stand_in(secret, numbers, variant), *rest] for path, secret, *rest in entries
    ]
    return replace(stored, secrets=dump_json(made_up))


def _stand_in(secret: Any, numbers: dict[str, int], variant: int) -> Any:
    if isinstance(secret, dict):
        return {name: _stand_in(part, numbers, variant) for name, part in secret.items()}
    if isinstance(secret, list):
        return [_stand_in(part, numbers, variant) for part in secret]
    if secret is None or isinstance(secret, bool):
        return secret
    text = f"{secret:f}" if isinstance(secret, float) else str(secret)  # with no exponent
    number = numbers.setdefault(text, len(numbers)) + variant
    return type(secret)(text.translate({ord(each): _like(each, number) for each in set(text)}))


def _like(character: str, number: int) -> str:
    if not character.isalnum():
        return character
    # Letters stop at F, so that a hexadecimal secret stays one.
    choices = "123456789" if character.isdigit() else "ABCDEF" if character.isupper() else "abcdef"
    return choices[number % len(choices)]
