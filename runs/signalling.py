"""A signal as its sender gives it: from code, for one job from outside, or as the kind SIGNAL."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, Self

from django.db import transaction
from django.db.models import Q, QuerySet
from pydantic import Field

from manifests.access import guarded_in_code, guarded_trains
from manifests.models import Train
from manifests.trains.registry import definition_named
from operations import involved_trains
from operations.actors import Actor
from operations.batches.items import Item
from operations.bulk.options import SHAPES_PLAN, Options
from operations.bulk.selection import Outcome, Selection
from runs.corrections import CHANGE_INPUT_PERMISSION
from runs.filters import JOBS
from runs.models import QueueEntry
from runs.refs import job_ids_by_ref
from runs.waits import Delivery, send_signal
from trax.core.db.sizes import in_units
from trax.core.errors import Invalid, Refusal, Refused
from trax.core.inputs.results import dump_result, stored_result
from trax.core.inputs.serialization import MASK
from trax.core.inputs.stored import MAX_SMALL_VALUE_BYTES, Input
from trax.core.values import Name, parse_json

# A payload steers a job as its input does, so it takes the rights of an edit.
SIGNAL_PERMISSIONS = ("runs.change_queueentry", CHANGE_INPUT_PERMISSION)
HAS_ENDED = "The job has ended, so it takes no signal."
ANSWERS = {  # by what `signal_job` returns
    True: "The signal was sent.",
    False: "The job already has a signal with this name and ref, so nothing was sent.",
}
GUARDED = "Only a superuser may send a signal to this task."


class Signal(Item):
    name: Name
    payload: Any = None
    ref: Name | None = None

    def stored_payload(self) -> Input:
        try:
            stored = stored_result(*dump_result(self.payload), Input())
            size = stored.size
        except Exception as error:
            raise Invalid({"payload": f"JSON cannot hold it: {error}"}) from None
        if size > MAX_SMALL_VALUE_BYTES:
            raise Invalid({"payload": f"It is larger than {in_units(MAX_SMALL_VALUE_BYTES)}."})
        return stored

    def send_to(self, job_id: int, sent_by: str) -> bool:
        """Returns False if it was a repeat."""
        delivery = send_signal([job_id], self.name, self.stored_payload(), self.ref, sent_by)
        if delivery.get(job_id, Delivery.ENDED) is Delivery.ENDED:
            raise Refused(HAS_ENDED, Refusal.WRONG_STATE)
        return delivery[job_id] is Delivery.SENT


def read_payload(text: str | None) -> Any:
    """Parse a payload that was given as JSON text. Leaving it out means null."""
    try:
        return parse_json(text) if text and text.strip() else None
    except ValueError as error:
        raise Invalid({"payload": f"It is not valid JSON: {error}."}) from None


def signal_job(id_or_ref: int | str, signal: Signal, actor: Actor) -> bool:
    """Send one job a signal for an operator, whom the caller audits. False means a repeat.

    As with `get_job`, the id of any of its entries finds the job.
    """
    with transaction.atomic():
        actor.require(*SIGNAL_PERMISSIONS)
        if isinstance(id_or_ref, str):
            job_id = job_ids_by_ref([id_or_ref]).get(id_or_ref)
        else:
            job_id = QueueEntry.objects.filter(pk=id_or_ref).values_list("job", flat=True).first()
        job = JOBS.visible(actor).filter(pk=job_id).only("train_name").first()
        if job is None:
            raise Refused("There is no such job.", Refusal.NOT_FOUND)
        involved_trains.note([job.train_name])
        if _guarded_among([job.train_name], actor):
            raise Refused(GUARDED)
        return signal.send_to(job.pk, str(actor))


class SignalOptions(Options):
    signal: Name = Field(
        description="The name that the jobs give to run.wait_for.",
        json_schema_extra=SHAPES_PLAN | {"why_needed": "needs the signal's name."},
    )
    payload: str | None = Field(
        default=None, description="What the wait returns, as JSON.", json_schema_extra=SHAPES_PLAN
    )
    payload_secrets: str | None = Field(default=None, json_schema_extra=SHAPES_PLAN)

    def stored_payload(self) -> Input:
        if self.payload and self.payload_secrets:
            return Input(self.payload, self.payload_secrets)
        if MASK in (self.payload or ""):  # as when it is copied from an earlier operation
            raise Invalid({"payload": "Give the secret itself, and not its mask."})
        return Signal(name=self.signal, payload=read_payload(self.payload)).stored_payload()

    def check(self) -> None:
        self.stored_payload()

    def to_store(self, rows: QuerySet[Any]) -> Self:
        if not (stored := self.stored_payload()).secrets:
            return self
        return self.model_copy(update={"payload": stored.text, "payload_secrets": stored.secrets})

    def allowed_rows(self, actor: Actor) -> Q:
        names = {*Train.objects.filter(is_guarded=True).values_list("name", flat=True)}
        return ~Q(train_name__in=sorted(_guarded_among(names | guarded_in_code, actor)))


def signal(selection: Selection[SignalOptions]) -> Outcome:
    options, actor = selection.options, selection.actor
    train_of = dict(selection.rows.values_list("pk", "train_name"))
    guarded = _guarded_among(set(train_of.values()), actor)
    outcome = Outcome(failed={pk: GUARDED for pk, name in train_of.items() if name in guarded})
    job_ids, payload = train_of.keys() - outcome.failed.keys(), options.stored_payload()
    for pk, delivery in send_signal(job_ids, options.signal, payload, None, str(actor)).items():
        if delivery is Delivery.SENT:
            outcome.changed[pk] = None
        else:
            outcome.failed[pk] = HAS_ENDED
    return outcome


def _guarded_among(train_names: Collection[str], actor: Actor) -> set[str]:
    guarded = guarded_trains(actor)
    for name in () if actor.is_administrator else train_names:
        with suppress(Invalid):
            definition_named(name)  # which may import a task that turns out to be guarded
    return {name for name in train_names if name in guarded}
