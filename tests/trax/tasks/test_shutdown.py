import threading

import pytest

from deadletters.models import DeadLetter
from runs.models import Run
from tests.support.jobs import waiting
from tests.support.processes import until

released = threading.Event()


def sends_mail():
    released.wait(60)


@pytest.mark.parametrize(("options", "queued", "dead"), [({}, 0, 1), ({"max_retries": 1}, 1, 0)])
def test_a_task_that_is_cut_off_is_repeated_only_if_it_has_retries(
    nodes, declare, options, queued, dead
):
    released.clear()
    declare(sends_mail, **options).enqueue()
    node = nodes.start()
    until(Run.objects.in_progress().exists)

    nodes.shut_down(node, timeout=0)
    released.set()

    assert [entry.retries_used for entry in waiting()] == [0] * queued
    assert DeadLetter.objects.count() == dead
