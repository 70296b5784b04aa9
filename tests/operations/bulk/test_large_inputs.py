"""However many large inputs an operation has, it reads and writes only a few at a time."""

import json
import tracemalloc
from contextlib import contextmanager

import pytest
from django.db.models.functions import Left
from pydantic import BaseModel, SecretStr

from manifests.models import Manifest
from runs.models import Job, QueueEntry
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS, QUEUE
from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory, many
from tests.support.jobs import stored_train
from trax.core.db import sizes

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

# Scaled down: a group holds one of these inputs.
ROWS, SIZE = 30, 200_000
FIX = {"set": ["currency=EUR"]}


class Mail(BaseModel):
    currency: str
    text: str = ""
    password: SecretStr | None = None


def sends(run, mail: Mail):
    pass


@pytest.fixture
def large(monkeypatch):
    """The columns of a job or a manifest with a large input."""
    monkeypatch.setattr(sizes.groups_by_size, "__defaults__", (SIZE,))
    text = json.dumps({"currency": "XXX", "text": "x" * SIZE, "password": None})
    return {"train_name": stored_train(sends).name, "input": text}


def under(prefix, columns):
    return {f"{prefix}{name}": value for name, value in columns.items()}


@contextmanager
def in_bounded_memory(api):
    bulk.start(api, "CANCEL", bulk.RUNS, 1_000)  # a warm-up, so that imports are not measured
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < ROWS * SIZE * 0.75
    finally:
        tracemalloc.stop()


def currencies(rows):
    return {start[-3:] for start in rows.values_list(Left("input", 17), flat=True)}


def test_an_edit_and_its_undo(api, large):
    many(EntryFactory, ROWS, **large)

    with in_bounded_memory(api):
        edit = bulk.run(api, "EDIT", QUEUE, **FIX)
        assert (bulk.counts(edit), currencies(Job.objects)) == ((ROWS, ROWS, 0), {"EUR"})

        undo = bulk.undo(api, edit)
        assert (bulk.counts(undo), currencies(Job.objects)) == ((ROWS, ROWS, 0), {"XXX"})


def test_an_edit_that_replaces_the_large_value(api, large):
    many(EntryFactory, ROWS, **large)

    with in_bounded_memory(api):
        edit = bulk.run(api, "EDIT", QUEUE, unset=["text"])
        assert bulk.counts(edit) == bulk.counts(bulk.undo(api, edit)) == (ROWS, ROWS, 0)


def test_inputs_that_grow_after_part_of_a_batch_has_been_applied(api, large):
    many(EntryFactory, ROWS, **large | {"input": '{"currency": "XXX"}'})
    edit = bulk.advanced(api, bulk.begin(api, "EDIT", QUEUE, perSecond=0.001, **FIX))
    bulk.accepted(bulk.control(api, "pause", edit))
    Job.objects.filter(input__contains="XXX").update(**large)

    with in_bounded_memory(api):
        edit = bulk.advanced(api, bulk.accepted(bulk.control(api, "resume", edit, fullSpeed=True)))
        assert (bulk.counts(edit), currencies(Job.objects)) == ((ROWS, ROWS, 0), {"EUR"})
        assert bulk.counts(bulk.undo(api, edit)) == (ROWS, ROWS, 0)


def test_an_edit_of_inputs_with_large_secrets(api, large):
    stored = stored_train(sends).definition.input_type.accept(
        {"currency": "XXX", "password": "x" * SIZE}
    )
    columns = large | {"input": stored.text, "secrets": stored.secrets}
    many(EntryFactory, ROWS, **columns)

    with in_bounded_memory(api):
        assert bulk.counts(bulk.run(api, "EDIT", QUEUE, **FIX)) == (ROWS, ROWS, 0)


def test_a_corrected_requeue_and_then_a_plain_one(api, large):
    many(DeadLetterFactory, ROWS, train_name=large["train_name"], **under("run__job__", large))
    queued = QueueEntry.objects.queued()

    with in_bounded_memory(api):
        second = bulk.plan(api, "REQUEUE", LETTERS, **FIX)
        requeue = bulk.run(api, "REQUEUE", LETTERS, **FIX)
        assert (bulk.counts(requeue), currencies(queued)) == ((ROWS, ROWS, 0), {"EUR"})
        assert bulk.counts(bulk.carry_out(api, second)) == (ROWS, 0, 0)
        assert bulk.counts(bulk.undo(api, requeue)) == (ROWS, ROWS, 0)

        requeue = bulk.run(api, "REQUEUE", LETTERS)
        assert (bulk.counts(requeue), currencies(queued)) == ((ROWS, ROWS, 0), {"XXX"})


def test_the_jobs_of_manifests(api, large):
    manifests = many(ManifestFactory, ROWS, **large)
    corrected, queued = large["input"].replace("XXX", "EUR"), QueueEntry.objects.queued()
    for manifest in manifests:
        DeadLetterFactory(manifest=manifest)

    with in_bounded_memory(api):
        assert bulk.counts(bulk.run(api, "TRIGGER", MANIFESTS)) == (ROWS, ROWS, 0)
        withdrawal = bulk.run(api, "WITHDRAW", {"workQueue": {"status": "QUEUED"}})
        Manifest.objects.update(input=corrected)
        undo = bulk.undo(api, withdrawal)
        assert (bulk.counts(undo), currencies(queued)) == ((ROWS, ROWS, 0), {"EUR"})

        bulk.run(api, "WITHDRAW", {"workQueue": {"status": "QUEUED"}})
        requeue = bulk.run(api, "REQUEUE", LETTERS)
        assert (bulk.counts(requeue), currencies(queued)) == ((ROWS, ROWS, 0), {"EUR"})
