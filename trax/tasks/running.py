"""Calls a task as a train, and sends the signals that Django's own backends send."""

from collections.abc import Iterator
from contextlib import contextmanager
from inspect import iscoroutinefunction
from typing import Any

from trax.core import clock
from trax.core.db.async_db import outside_event_loop
from trax.engine.context import RunContext, attempt_of
from trax.engine.failures import RunFailure
from trax.jobs.lookup import read_jobs, with_all_values
from trax.tasks.arguments import Arguments
from trax.tasks.declared import Declaration
from trax.tasks.results import error_fields, first_result, new_result, result_of, update


class TaskCall:
    """One attempt at a task."""

    def __init__(
        self,
        declared: Declaration,
        arguments: Arguments,
        sender: type,
        run: RunContext,
        given: dict[str, Any],
    ) -> None:
        self._task, self._framework, self._sender = declared.task, declared.framework, sender
        self._run, started = run, attempt_of(run).run
        self._input, self._has_retries = started.input, run.attempt <= started.max_retries
        if run.id and started.entry_id == started.job_id:
            self._result = first_result(started, declared, arguments)
        elif run.id:
            job = with_all_values(read_jobs([started.job_id])[started.job_id])
            self._result = result_of(job, declared, arguments)
        else:  # `trax.testing.run` stores no job
            args, kwargs = arguments.as_call(given, 0)
            self._result = new_result(
                self._framework,
                self._task,
                run.idempotency_key,
                "RUNNING",
                args=args,
                kwargs=kwargs,
                worker_ids=["test"],
            )

    def make(self) -> Any:
        """Returns the task's result. For an async task, that must be awaited."""
        self._send("task_started")
        if iscoroutinefunction(self._task.func):
            return self._make_async()
        with self._reporting():
            return self._keep(self._call())

    async def _make_async(self) -> Any:
        with self._reporting():
            return self._keep(await self._call())

    def _call(self) -> Any:
        result = self._result
        wanted = self._task.takes_context
        context = [self._framework.base.TaskContext(task_result=result)] if wanted else []
        return self._task.func(*context, *result.args, **result.kwargs)

    def _keep(self, returned: Any) -> Any:
        value = self._framework.normalize_json(returned)
        update(self._result, _return_value=value)
        return value

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            failure = RunFailure.of(error, "", attempt := attempt_of(self._run))
            is_retried = self._has_retries and attempt.may_retry_after(error)
            if (failure.was_cancelled or not is_retried) and not attempt.is_postponed_by(error):
                self._report_failure(type(error), failure.stack_trace)
            raise
        self._finish("SUCCESSFUL")

    def _report_failure(self, kind: type[BaseException], masked_trace: str) -> None:
        fields = error_fields(kind, masked_trace)
        self._result.errors.append(self._framework.base.TaskError(**fields))
        if not self._input.secrets:
            self._finish("FAILED")
            return
        # Django logs the exception that is being handled, whose text may repeat a secret.
        try:
            raise RuntimeError(masked_trace) from None
        except RuntimeError:
            self._finish("FAILED")

    def _finish(self, status: str) -> None:
        state = self._framework.base.TaskResultStatus(status)
        update(self._result, status=state, finished_at=clock.now())
        self._send("task_finished")

    def _send(self, name: str) -> None:
        """A receiver's own error is logged, and does not decide how the job ends."""
        signal = getattr(self._framework.signals, name)
        outside_event_loop(lambda: signal.send_robust(self._sender, task_result=self._result))
