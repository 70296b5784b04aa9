"""What only the code may change, in a manifest that a `schedule()` call declares."""

from operator import attrgetter

from manifests.writes.merge import PLAIN_FIELDS
from manifests.writes.working_set import Entry
from operations.batches.items import Result
from trax.core.errors import Invalid

SET_IN_CODE = "A schedule() call sets it, so change it in the code."

# Each item field that the call sets, and where an entry holds its value.
OWNED_BY_CODE = {
    "train": attrgetter("manifest.train_name"),
    "input": attrgetter("manifest.stored_input", "manifest.secret_senders"),
    "group": attrgetter("group"),
    "depends_on": attrgetter("parent"),
    **{
        name: attrgetter(f"manifest.{PLAIN_FIELDS.get(name, name)}")
        for name in ("cron", "interval_seconds", "run_at", "timeout_seconds", *PLAIN_FIELDS)
        if name != "enabled"
    },
}


def declared_problem(entry: Entry | None, merged: Entry) -> Result | None:
    """Refuse a change that the next node to start would take back."""
    if entry is None or not entry.manifest.is_declared:
        return None
    changed = [name for name, read in OWNED_BY_CODE.items() if read(entry) != read(merged)]
    return Result.invalid(Invalid(dict.fromkeys(changed, SET_IN_CODE))) if changed else None
