"""Groups the exceptions of real libraries, raised bare and inside an application's own."""

import os
import re
from collections import defaultdict

import pytest

from deadletters.grouping import cause_of
from tests.deadletters.faults.libraries import SUBJECTS, faults
from trax.core.inputs.stored import Input
from trax.engine.failures import RunFailure

pytestmark = [
    pytest.mark.slow,
    pytest.mark.django_db,
    pytest.mark.filterwarnings("ignore:code property is deprecated"),
]


class SyncError(Exception):
    pass


def bare(fault, subject):
    fault(subject)


def wrapped(fault, subject):
    try:
        fault(subject)
    except Exception as error:
        raise SyncError(f"Could not sync {subject.name} (order {subject.number})") from error


def while_handling(fault, subject):
    try:
        {}[subject.slug]
    except KeyError:
        try:
            fault(subject)
        except Exception:
            raise SyncError("The sync failed.")  # noqa: B904


def as_argument(fault, subject):
    try:
        fault(subject)
    except Exception as error:
        raise SyncError(error) from None


CLIENTS = ("with_", "socket ", "tls ")
WAYS = [bare, wrapped, while_handling, as_argument]


def failure_of(way, fault, subject):
    with pytest.raises(Exception) as raised:  # noqa: PT011
        way(fault, subject)
    return RunFailure.of(raised.value, "", Input())


@pytest.fixture(scope="module")
def failures(django_db_setup, django_db_blocker, tmp_path_factory):
    """By way of raising and by fault, a failure for each subject."""
    with pytest.MonkeyPatch.context() as patch, django_db_blocker.unblock():
        for name in list(os.environ):
            if name.lower().endswith("_proxy") or name.startswith("AWS_"):
                patch.delenv(name)
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        patch.setenv("AWS_CONFIG_FILE", os.devnull)
        patch.setenv("AWS_SHARED_CREDENTIALS_FILE", os.devnull)
        with faults(tmp_path_factory.mktemp("faults")) as named:
            return {
                way: {
                    name: [failure_of(way, fault, subject) for subject in SUBJECTS]
                    for name, fault in named.items()
                }
                for way in WAYS
            }


def stored_cause(failure, chain=()):
    return cause_of("t", failure.exception, "", failure.reason, failure.stack_trace, chain)


def cause(failure):
    return stored_cause(failure, failure.chain)


def remedy(name):
    """One fault may be met through several clients, which can leave the same exception."""
    return name.partition(" ")[2] if name.startswith(CLIENTS) else name


def merged(by_fault, cause_of_failure):
    remedies = defaultdict(set)
    for name, failures in by_fault.items():
        for failure in failures:
            remedies[cause_of_failure(failure)].add(remedy(name))
    return [each for each in remedies.values() if len(each) > 1]


@pytest.mark.parametrize("way", WAYS)
def test_no_two_faults_share_a_cause(failures, way):
    assert len(failures[way]) >= 100
    assert merged(failures[way], cause) == []


@pytest.mark.parametrize("way", WAYS)
def test_a_fault_is_one_cause_whatever_its_subject(failures, way):
    split = [name for name, each in failures[way].items() if len(set(map(cause, each))) > 1]

    assert split == []


# Their tracebacks leave out a fact: a body, a process's output, a code or a harmless status.
NOT_PRINTED = re.compile(
    "body|stderr|sdk|^invalid|xml|killed|terminated|requests loop|aiohttp html"
)


@pytest.mark.parametrize("way", [bare, wrapped])
def test_the_stored_text_gives_the_same_cause_unless_it_lacks_a_fact(failures, way):
    printed = {name: each for name, each in failures[way].items() if not NOT_PRINTED.search(name)}

    assert [name for name, (one, *_) in printed.items() if stored_cause(one) != cause(one)] == []
    assert merged(printed, stored_cause) == []
