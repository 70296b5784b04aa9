"""What a worker has still to store: the results of runs and of steps."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from django.db import OperationalError

from trax.core import problems
from trax.core.db.driver import sqlstate
from trax.core.db.savepoints import STATEMENT_TIMEOUT
from trax.core.db.sizes import groups_by_size
from trax.engine.finish import Finished
from trax.engine.started import StartedRun

_REST_SECONDS = 5  # for a result that times out even alone
_size = attrgetter("size")

Write = Callable[[Sequence[Finished]], list[Finished]]  # it returns those that it had to leave


class _Group(NamedTuple):
    results: list[Finished]
    not_before: float = 0


class Unwritten:
    """Results go in groups that one statement can carry, and one group shares the next round.

    The other groups get transactions of their own. So does any second try, in case that group was
    what made its round fail.
    """

    def __init__(self, write: Write) -> None:
        self._write = write
        self._new: list[Finished] = []
        self._alone: deque[_Group] = deque()

    def __bool__(self) -> bool:
        return bool(self._new or self._alone)

    def add(self, result: Finished) -> None:
        self._new.append(result)

    def add_alone(self, results: list[Finished], not_before: float = 0) -> None:
        if results:
            self._alone.append(_Group(results, not_before))

    def runs(self) -> Iterator[StartedRun]:
        groups = [self._new, *(group.results for group in self._alone.copy())]
        return (result.run for results in groups for result in results)

    def store(self, with_round: Write | None = None) -> None:
        """Whatever an error leaves unwritten, the next call writes."""
        groups, self._new = list(groups_by_size(self._new, _size)), []
        left = groups.pop() if groups and with_round else []
        self._alone.extend(map(_Group, groups))
        try:
            self._store_alone()
            left = with_round(left) if with_round else []
        finally:
            self.add_alone(left)

    def _store_alone(self) -> None:
        for _ in range(len(self._alone)):
            left, not_before = self._alone.popleft()
            try:
                if not_before <= time.monotonic():
                    left = self._write(left)
            except OperationalError as error:
                if sqlstate(error) != STATEMENT_TIMEOUT:
                    raise
                self._halve(left)
                left = []
                return  # the round has waited long enough
            finally:
                self.add_alone(left, not_before)

    def _halve(self, results: list[Finished]) -> None:
        if middle := len(results) // 2:
            self.add_alone(results[:middle])
            self.add_alone(results[middle:])
            return
        run = results[0].run
        problem = f"run={run.id} of {run.train_name} cannot be stored within statement_timeout."
        problems.report("slow result", problem, run.train_name)
        self.add_alone(results, time.monotonic() + _REST_SECONDS)
