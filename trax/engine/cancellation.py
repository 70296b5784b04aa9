"""Tells running trains that their runs were cancelled, recovered by another host, or lost.

A worker asks the database about all of its runs at once, several times a second, and notes on each
attempt when it last did. A junction only reads that note. If the note is older than
`MAX_FLAG_AGE`, because the process was frozen or the worker is held up, the junction asks the
database itself before it lets the train in. A train therefore enters no junction more than that
long after it was told to stop, unless the database cannot be reached at all.
"""

import time
from collections.abc import Collection

from runs.models import Run, RunState
from trax.core.db.sql import AnyOf
from trax.engine.attempt import Attempt
from trax.engine.failures import Cancelled

MAX_FLAG_AGE = 0.5


def refresh_flags(attempts: Collection[Attempt]) -> None:
    asked_at = time.monotonic()  # the answer is at least this fresh, however long it takes to come
    runs = Run.objects.filter(AnyOf("pk", [attempt.run.id for attempt in attempts]))
    rows = runs.values_list("pk", "started_at", "state", "cancel_requested")
    may_go_on = {
        (pk, started_at): state == RunState.IN_PROGRESS and not is_cancelled
        for pk, started_at, state, is_cancelled in rows
    }
    for attempt in attempts:
        # A failover has lost a run that is missing. But under `trax.testing.drain`, where no worker
        # watches, only the test's own connection sees a run.
        if not may_go_on.get(attempt.run.identity, not attempt.is_watched) and not attempt.stop:
            attempt.stop = Cancelled("The run was cancelled.")
        attempt.flags_read_at = asked_at
