"""Groups dead letters that failed in the same way."""

import re
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Min, QuerySet

from deadletters.models import AWAITING, DeadLetter
from operations.values import fingerprint

_QUOTED = re.compile(r"""(?<!\w)(?:'[^']*'|"[^"]*"|`[^`]*`|“[^”]*”)""")
_WORD = re.compile(r"-?\w+(?:(?:[-@+]|(?<=\d)[.,:](?=\d)|(?<=\w)\.(?=[\w.]*@))\w+)*")
# A digit, an address, a long hexadecimal word, or a prefix with a token such as cus_NffrFeUf.
_ID_LIKE = re.compile(r"[\d@]|^[a-f]{8,}$|_(?=[a-zA-Z]*[a-z][A-Z])[a-zA-Z]{8,}$")


def cause_of(train_name: str, exception: str, junction: str, message: str) -> str:
    return fingerprint(train_name, exception, _blanked(junction), _blanked(message))[:12]


def _blanked(text: str) -> str:
    unquoted = _QUOTED.sub("#", text)
    blanked = _WORD.sub(lambda word: "#" if _ID_LIKE.search(word[0]) else word[0], unquoted)
    return re.sub(r"#(?:, ?#)+", "#", blanked)  # a list of ids, however long


@dataclass(frozen=True)
class Cause:
    cause: str
    train_name: str
    sample_reason: str
    count: int
    first_at: datetime
    last_at: datetime


def commonest(letters: QuerySet[DeadLetter], take: int) -> list[Cause]:
    """The most common causes of the unresolved dead letters among `letters`."""
    groups = list(
        letters.filter(status=AWAITING)
        .values_list("cause")
        .annotate(
            count=Count("*"), first=Min("created_at"), last=Max("created_at"), newest=Max("pk")
        )
        .order_by("-count", "cause")[:take]
    )
    samples = DeadLetter.objects.only("train_name", "reason").in_bulk([row[-1] for row in groups])
    return [
        Cause(cause, samples[pk].train_name, samples[pk].reason, count, first, last)
        for cause, count, first, last, pk in groups
    ]
