"""A real node takes over from 0.2.0. Its writes commit, so it has a copy of the dump to itself."""

from itertools import pairwise

from tests.support.interfaces import command
from trax.trains import get_job

FORMAT = 2


def job(ref):
    return get_job(ref=ref)


def test_a_node_recovers_the_old_hosts_runs_and_drains_what_is_due(upgrade, trax):
    due = ["corrected", "part-3", "b2", "canary-2", "file-secret", "resize-2", "resize-3"]
    recovered = ["orphan", "a1", "resize-1"]
    held = ["retry-waits", "postponed", "rescheduled", "to-supersede", "python-no-input"]
    command("train", "pause", "upgrade.poll")  # or the drain would wait an hour for its rate

    done = trax.run(
        *("work", "--drain"),
        DJANGO_SETTINGS_MODULE="tests.upgrade.settings",
        TRAX_HOST_TIMEOUT=2,
        TRAX_RETRY_DELAY=0,
    )

    assert done.returncode == 0, done.stderr
    assert [ref for ref in [*due, *recovered] if job(ref).state != "COMPLETED"] == []
    assert [ref for ref in held if job(ref).state != "QUEUED"] == []
    assert (job("orphan").result["channel"], job("orphan").attempts) == ("email", 2)
    # The jobs of each list share a key, or a limit of one.
    for refs in (["a1", "a2", "a3"], ["d1", "d2"], ["resize-1", "resize-2", "resize-3"]):
        runs = sorted((run for ref in refs for run in job(ref).runs), key=lambda run: run.id)
        assert all(one.ended_at <= following.started_at for one, following in pairwise(runs))
    assert job("a2").runs[0].id < job("a3").runs[0].id
