import pytest
from pydantic import SecretStr

from deadletters.filters import DEAD_LETTERS
from operations.actors import Actor
from runs.filters import QUEUE, RUNS
from tests.support.factories import EntryFactory
from tests.support.interfaces import command
from tests.support.jobs import stored_train
from tests.support.trains import Account, Job, fails, signs_in
from trax.core.errors import Invalid
from trax.core.inputs.serialization import MASK
from trax.testing import drain

pytestmark = pytest.mark.django_db


def count(listing=QUEUE, **values):
    conditions = listing.filter.for_action(values)
    return listing.visible(Actor.command_line()).filter(conditions.matching()).count()


@pytest.mark.parametrize(
    ("given", "condition", "matches"),
    [
        ({"id": 4711}, "id=4711", True),
        ({"id": "4711"}, "id=4711", True),
        ({"id": 47110}, "id=4711", False),
        ({"other": 4711}, "id=4711", False),
        ({"id": [4711]}, "id=4711", False),
        ({"id": 2**70 + 1}, f"id={2**70 + 1}", True),
        ({"a": {"b": [{"c": "x"}]}}, "a.b.0.c=x", True),
        ({"a": {"0": "x"}}, "a.0=x", True),
        ({"a": "x"}, "a.0=x", False),
        ({"a": "EUR", "b": "eur"}, "a=eur", False),
        ({"a": True}, "a=true", True),
        ({"a": True, "b": 1}, "a=1", False),
        ({"a": None}, "a=null", True),
        ({"b": None}, "a=null", False),
        ({"a": ""}, "a=", True),
        ({"a": "x=y"}, "a=x=y", True),
        ({"a": "NaN"}, "a=NaN", True),
        ({"a": 'é "%_\\u0000\n'}, 'a=é "%_\\u0000\n', True),
        ({"a": "x", "nul": "\0"}, "a=x", True),
        ({"it's {a}": 1}, "it's {a}=1", True),
        ("Ada", "=Ada", True),
        ({"a": [{"b": 7}]}, "*=7", True),
        ({"a": [{"b": 77}], "7": 0}, "*=7", False),
        (7, "*=7", True),
    ],
)
def test_the_match_is_exact(given, condition, matches):
    stored_train().enqueue(given)
    EntryFactory(input="")

    assert count(input=[condition]) == matches


def test_conditions_are_anded():
    stored_train().enqueue_many([{"a": 1, "b": 1}, {"a": 1, "b": 2}, {"a": 2, "b": 2}])

    assert count(input=["a=1", "b=2"]) == 1


@pytest.mark.parametrize("path", ["password", "*"])
@pytest.mark.parametrize("value", ["hunter2", MASK])
def test_neither_a_secret_nor_its_mask_matches(path, value):
    signs_in.enqueue(Account(customer_id=1, password=SecretStr("hunter2")))

    assert count(input=[f"{path}={value}"]) == 0


@pytest.mark.parametrize("listing", [QUEUE, RUNS, DEAD_LETTERS], ids=lambda it: it.name)
def test_each_list_filters_by_input_and_by_ref(listing):
    fails.enqueue_many([Job(n=1), Job(n=2)], refs=["one", "two"])
    drain()

    assert (count(listing, input=["n=2"]), count(listing, external_id="one ")) == (1, 1)


@pytest.mark.parametrize("conditions", [[], [""], ["id"], ["a..b=1"], ["a=\0"], ["a=1"] * 21])
def test_a_bad_condition_is_refused(conditions):
    with pytest.raises(Invalid, match="input: "):
        count(input=conditions)


def test_the_command_takes_several():
    stored_train().enqueue_many([{"a": 1, "b": 1}, {"a": 1, "b": 2}], queue="crm")

    filter = "--input", "a=1", "--input", "b=2", "--queue", "crm"

    assert command("bulk", "withdraw", *filter, "--yes", "--json").json["changed"] == 1


def test_graphql_takes_a_list(api):
    stored_train().enqueue_many([{"a": 1}, {"a": 2}])

    assert api.query('workQueue { workQueues(input: ["a=2"]) { totalCount } }') == {"totalCount": 1}
