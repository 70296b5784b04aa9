from contextlib import contextmanager

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from manifests.models import Manifest
from runs.models import Job, QueueEntry
from tests.support.batches import forbid_ref, job

pytestmark = pytest.mark.slow

refs = st.sampled_from(["a", "b", "c", "d", "forbidden"])
priorities = st.sampled_from([0, 1, 1, 99])
versions = st.sampled_from([1, 1, 2])
ITEMS = {
    "queue": st.builds(job, refs, priority=priorities),
    "create": st.builds(job, refs, priority=priorities, depends_on=st.none() | refs),
    "update": st.fixed_dictionaries(
        {"ref": refs, "version": versions}, optional={"priority": priorities, "depends_on": refs}
    ),
    "delete": st.fixed_dictionaries({"ref": refs, "version": versions}),
}


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def stored():
    return (
        set(
            Manifest.objects.values_list(
                "external_id", "priority", "version", "depends_on__external_id"
            )
        ),
        set(QueueEntry.objects.values_list("external_id", "priority")),
    )


@pytest.mark.parametrize("write", ITEMS)
def test_a_batch_agrees_with_sending_its_items_one_at_a_time(v1, write):
    """Partial mode gives the same results. Atomic mode gives all of them, or stores nothing."""
    for model in (Manifest, Job):
        forbid_ref(model._meta.db_table, "forbidden")
    v1.create([job("a"), job("b", depends_on="a"), *([job("c")] if write != "create" else [])])
    send, before = getattr(v1, write), stored()

    @settings(max_examples=15)
    @given(st.lists(ITEMS[write], min_size=1, max_size=7))
    def check(items):
        with rolled_back():
            singly, after = [send([item]).statuses[0] for item in items], stored()
        with rolled_back():
            # Sent alone, a child cannot know that its parent was meant to be there.
            assert [422 if status == 424 else status for status in send(items).statuses] == singly
            assert stored() == after
        with rolled_back():
            answer = send(items, "atomic")
            assert answer.accepted == (max(singly) < 300)
            assert stored() == (after if answer.accepted else before)
            assert answer.statuses == singly if answer.accepted else min(answer.statuses) >= 400

    check()
