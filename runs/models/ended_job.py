from collections.abc import Collection

from django.db import models, transaction

from runs.models.job import statements
from trax.core.db.statements import as_json
from trax.core.threads import Wakeup

joins_wakeup = Wakeup()


class EndedJobManager(models.Manager["EndedJob"]):
    def note_runs(self, run_ids: Collection[int]) -> None:
        self._note("note_ended_runs", run_ids)

    def note_entries(self, entry_ids: Collection[int]) -> None:
        self._note("note_withdrawn_entries", entry_ids)

    def _note(self, statement: str, ids: Collection[int]) -> None:
        if ids and statements.run(statement, ids=as_json(list(ids))):
            transaction.on_commit(joins_wakeup.wake)


class EndedJob(models.Model):
    """A note for `runs.joins` that a child or the parent of a `gather` may have ended.

    It is written in the transaction that ends the job. That is only an insert, so whatever ends a
    job neither locks nor waits for its relatives.
    """

    job_id = models.BigIntegerField()

    objects = EndedJobManager()

    class Meta:
        db_table = "trax_ended_job"
        default_permissions = ()

    def __str__(self) -> str:
        return f"Job {self.job_id}"
