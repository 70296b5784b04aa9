import json
import tracemalloc

import pytest

from operations.bulk import plans
from tests.support import bulk
from tests.support.factories import DeadLetterFactory, many

# Scaled down from 5,000 and 50,000, which are slow to trace. Both still fill whole batches.
FEW, MORE = 500, 2_000
INPUT = json.dumps({"padding": "x" * 10_000})


def peak_of_requeue(api, count):
    many(DeadLetterFactory, count, cause=str(count), run__job__input=INPUT)
    tracemalloc.start()
    try:
        answer = bulk.start(api, "REQUEUE", {"deadLetters": {"cause": str(count)}}, count)
        assert (answer["operation"]["status"], answer["operation"]["done"]) == ("RUNNING", 0)
        assert bulk.advanced(api, answer["operation"])["changed"] == count
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_memory_does_not_grow_with_the_size_of_a_requeue(api, monkeypatch):
    monkeypatch.setattr(plans, "LARGE_BATCH", FEW)
    peak_of_requeue(api, 1)  # a warm-up, so that imports are not measured

    assert peak_of_requeue(api, MORE) < 1.5 * peak_of_requeue(api, FEW)
