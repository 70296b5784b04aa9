import json

import pytest
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied

from manifests.models import Train
from operations.actors import Actor
from tests.support.factories import EntryFactory, JobFactory, RunFactory, UserFactory, many
from tests.support.trains import Account, signs_in
from trax.core.errors import Refused
from trax.core.inputs.serialization import MASK
from trax.jobs.search import MOST_HITS, search_jobs


@pytest.fixture
def actor(db):
    return Actor.signed_in(UserFactory(role="Viewers"))


def found(text, actor):
    return [(hit.job.id, hit.matched_by) for hit in search_jobs(text, actor).hits]


def test_an_id_comes_before_a_ref_and_a_ref_before_a_value(actor):
    first = EntryFactory()
    by_ref = EntryFactory(external_id=str(first.pk))
    by_value = EntryFactory(input=json.dumps({"customer": {"id": first.pk}}))

    expected = [(first.pk, "id"), (by_ref.pk, "ref"), (by_value.pk, "input")]
    assert found(f" {first.pk}\n", actor) == expected


@pytest.mark.parametrize("text", ["a.b=x", "a.b = x", "*=x", "x", "dG8=", "..=y"])
def test_a_value_is_found_by_its_path_or_whole(actor, text):
    entry = EntryFactory(input=json.dumps({"a": {"b": "x"}, "c": ["dG8=", "..=y"]}))
    EntryFactory(input=json.dumps({"a": {"b": "xx"}}))
    assert found(text, actor) == [(entry.pk, "input")]


def test_a_job_with_many_attempts_is_one_hit_and_hides_no_other(actor):
    older = EntryFactory(input='"x"')
    attempts = RunFactory.create_batch(3 * MOST_HITS, state="FAILED", job=JobFactory(input='"x"'))
    assert found("x", actor) == [(attempts[0].job_id, "input"), (older.pk, "input")]


@pytest.mark.parametrize("count", [MOST_HITS, MOST_HITS + 1])
def test_the_hits_are_bounded(actor, count):
    many(EntryFactory, count, input='"x"')
    result = search_jobs("x", actor)
    assert (len(result.hits), result.has_more) == (MOST_HITS, count > MOST_HITS)


@pytest.mark.parametrize("text", ["hunter2", "password=hunter2", MASK, "9" * 19, "9" * 400, "²"])
def test_neither_a_secret_nor_an_impossible_id_matches(actor, text):
    signs_in.enqueue(Account(customer_id=1, password="hunter2"))
    assert found(text, actor) == []


@pytest.mark.parametrize("text", [" ", "x" * 501, "a\x00"])
def test_a_bad_search_is_refused(actor, text):
    with pytest.raises(Refused, match="Give an id, a ref or a value"):
        search_jobs(text, actor)


def test_a_restricted_train_is_not_found(actor):
    entry = EntryFactory(train_name="pay", external_id="ref", input='"x"')
    Train.objects.create(name="pay").restricted_to.add(Group.objects.create(name="Finance"))
    assert [found(text, actor) for text in (str(entry.pk), "ref", "x")] == [[], [], []]


def test_it_needs_the_permissions(db):
    with pytest.raises(PermissionDenied):
        search_jobs("x", Actor.signed_in(UserFactory(permissions=["runs.view_run"])))


def test_a_job_is_found_by_the_input_that_an_earlier_attempt_had(actor):
    job = RunFactory(state="FAILED", input='"first"', job__input='"third"').job
    EntryFactory(job=job, status="CANCELLED", input='"second"')

    assert [found(text, actor) for text in ("first", "second", "third")] == [
        [(job.pk, "input")]
    ] * 3
