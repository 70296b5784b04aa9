"""Gives a failure its cause, which the failures of the same fault share."""

import re
from collections.abc import Collection, Sequence

from deadletters.chains import Link
from deadletters.messages import pattern_of
from deadletters.traces import chain_in
from trax.core.values import fingerprint

# What these quote is a name in the code, and not a user's value.
_QUOTE_NAMES = frozenset(
    {"AttributeError", "ImportError", "KeyError", "ModuleNotFoundError", "NameError", "TypeError"}
    | {"NoReverseMatch"}
)
# Unrelated bugs raise these with the same words, so the function tells them apart. Other failures,
# such as a timeout, are the same wherever they strike.
_BUGS = frozenset(
    {"AssertionError", "AttributeError", "IndexError", "TypeError", "ZeroDivisionError"}
)
_CODE = re.compile(r"[\w.:-]{1,64}")
_SOURCE_LINE = re.compile(r"^(?: ++\| )?    (?! *[|+])(.*)", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\b(\w++) \{([\w.]++)")
_HOLDS_THE_FAULT = re.compile(r"^e$|err|exc|message|reason|stat|text")
_KEPT_OF_A_CUT_MESSAGE = 1_000


def cause_of(
    train_name: str,
    exception: str,
    junction: str,
    message: str,
    trace: str = "",
    chain: Sequence[Link] = (),
) -> str:
    """`chain` is what was read from the exception itself. Without it, there is only the text.

    A fact or a wrapped exception counts only if the printed messages do not say the same. So a
    dead letter of which only the text was stored shares the cause wherever that text is enough.
    """
    first, *behind = chain or chain_in(trace, exception, message)
    own = _describe(first)
    code = "\n".join(_SOURCE_LINE.findall(trace))
    printed = {_describe(link, code) for link in behind if link.is_printed}
    said = " ".join(pattern for _, pattern, _ in (own, *printed))
    unprinted = [_describe(link, code + first.message) for link in behind if not link.is_printed]
    details = {" ".join(each) for each in printed}
    details |= {" ".join(each) for each in unprinted if each[2] or not _says(said, each[1])}
    facts = {_pattern_of_fact(fact) for link in chain for fact in link.facts}
    details |= {fact for fact in facts if not _says(said, fact)}
    # Once the details tell the fault, a name that the code put in the message is only its subject.
    if details and (lead_ins := _lead_ins(code)):
        own = _describe(first, lead_ins=lead_ins)
    _, pattern, place = own
    parts = (train_name, exception, pattern_of(junction), pattern, place, *sorted(details))
    return fingerprint(*parts)[:12]


def chosen_cause(train_name: str, name: str) -> str:
    """The cause of a failure whose exception has this `trax_cause`."""
    return fingerprint(train_name, name)[:12]


def _describe(link: Link, code: str = "", lead_ins: Collection[str] = ()) -> tuple[str, str, str]:
    if link.exception == "TemplateDoesNotExist":  # its path is a name in the code
        return link.exception, link.message, ""
    quotes_names = link.exception in _QUOTE_NAMES
    if code and link.exception == "KeyError":
        # Code that handles a KeyError has often looked up its subject, as in a cache. The key is
        # a name only if the code spells it.
        quotes_names = link.message in code.replace('"', "'")
    pattern = pattern_of(link.message, quotes_names=quotes_names, lead_ins=lead_ins)
    if link.message.endswith("…"):  # where it was cut depends on the length of its subject
        pattern = pattern[:_KEPT_OF_A_CUT_MESSAGE].rpartition(" ")[0] or pattern
    return link.exception, pattern, link.place if link.exception in _BUGS else ""


def _lead_ins(code: str) -> set[str]:
    """The words that come before a subject in the f-strings that the traceback shows."""
    return {word for word, name in _PLACEHOLDER.findall(code) if not _HOLDS_THE_FAULT.search(name)}


def _pattern_of_fact(fact: str) -> str:
    return fact if _CODE.fullmatch(fact) else pattern_of(fact)


def _says(text: str, words: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(words)}(?!\w)", text))


def regroup(letters: object) -> None:
    """The released migration 0003 calls this. Its rows now wait for 0005, which regroups all."""
