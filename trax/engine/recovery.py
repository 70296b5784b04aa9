"""Ends the runs of hosts that have stopped beating."""

from runs.models import Host, Run, Step, StepState
from trax.core.db import sql, sqlite_throttle
from trax.engine.failures import RunFailure
from trax.engine.finish import RunResult, finish_runs
from trax.engine.heartbeat import Heartbeat
from trax.engine.started import StartedRun

_BATCH = 200


def recover(heartbeat: Heartbeat) -> float:
    if not heartbeat.is_steady:
        return heartbeat.interval
    dead = list(Host.objects.offline().values_list("pk", flat=True))
    orphans = Run.objects.in_progress().filter(sql.AnyOf("host", dead))
    runs = StartedRun.to_end(orphans[:_BATCH])
    # Asked again, since this process may have been frozen in between.
    if not (runs and heartbeat.is_steady):
        return heartbeat.interval
    open_steps = Step.objects.filter(run__in=[run.id for run in runs], state=StepState.IN_PROGRESS)
    junctions = dict(open_steps.values_list("run", "name"))
    reason = "Its host stopped sending heartbeats."
    results = [
        RunResult(
            run,
            failure=RunFailure(
                "HostLost", reason, junction=junctions.get(run.id, ""), was_lost=True
            ),
        )
        for run in runs
    ]
    with sqlite_throttle.throttled():
        return heartbeat.interval if finish_runs(results) else 0
