"""A signal for a job, as its sender gives it."""

from typing import Any

from operations.batches.items import Item
from runs.waits import Delivery, send_signal
from trax.core.db.sizes import in_units
from trax.core.errors import Invalid, Refusal, Refused
from trax.core.inputs.results import dump_result, stored_result
from trax.core.inputs.stored import MAX_SMALL_VALUE_BYTES, Input
from trax.core.values import Name

HAS_ENDED = "The job has ended, so it takes no signal."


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
