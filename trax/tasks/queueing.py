"""Queues a task, and finds its result again."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from manifests.trains.registry import find_definition
from runs.models import Job
from trax.core import clock
from trax.engine.context import as_parent, current_run
from trax.jobs.enqueue import enqueue
from trax.jobs.lookup import get_job
from trax.tasks.definitions import TaskDefinition, definition_of_task
from trax.tasks.frameworks import Task, TaskResult
from trax.tasks.results import CONTEXT_NAME, new_result, result_of, update


def enqueue_task(task: Task, args: Sequence[Any], kwargs: Mapping[str, Any]) -> TaskResult:
    if (definition := definition_of_task(task)) is None:
        raise TypeError(f"{task!r} is not a task.")
    framework = definition.declared.framework
    if definition.module == "__main__":
        raise framework.invalid_task("A worker cannot import a task from a script or a shell.")
    given = definition.arguments.by_name(args, kwargs)
    result_id, now = secrets.token_hex(16), clock.now()
    call = {
        "positional": len(args),
        "backend": task.backend,
        "enqueued_at": now.isoformat(),
        "run_after": task.run_after and task.run_after.isoformat(),
    }
    entry_id = enqueue(
        definition,
        given,
        None,
        {"run_at": task.run_after, "queue": task.queue_name},
        parent=as_parent(current_run()),
        generated_ref=result_id,
        own={CONTEXT_NAME: call},
    )
    if definition.options.debounce:  # it may have been merged into a job that was waiting
        result_id = Job.objects.values_list("external_id", flat=True).get(pk=entry_id)
    args, kwargs = definition.arguments.as_call(given, len(args))
    if task.priority != definition.options.priority:  # the settings gave it one
        task = task.using(priority=definition.options.priority)
    return new_result(
        framework, task, result_id, "READY", args=args, kwargs=kwargs, enqueued_at=now
    )


def find_result(result_id: str) -> TaskResult | None:
    """Only a generated ref counts. Views trust a result's id, and a chosen ref is guessable."""
    job = get_job(ref=str(result_id))
    if job is None or any(it.fingerprint and it.external_id == result_id for it in job.entries):
        return None
    if not isinstance(definition := find_definition(job.train), TaskDefinition):
        return None
    result = result_of(job, definition.declared, definition.arguments)
    update(result, id=result_id)
    return result
