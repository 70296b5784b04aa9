"""A kind as docs/development.md says to add one. A subprocess loads it by TRAX_TRAINS."""

from django.db.models import F, TextChoices
from pydantic import Field

from manifests.filters import MANIFESTS
from operations.bulk.kinds import Kind, register
from operations.bulk.options import Options
from operations.bulk.selection import Outcome
from trax.core.db import sql


class Direction(TextChoices):
    UP = "UP"
    DOWN = "DOWN"


class NudgeOptions(Options):
    steps: int = Field(ge=1, le=5, description="By how much.")
    direction: Direction = Direction.UP


def nudge(selection):
    ids = list(sql.lock(selection.rows).values_list("pk", flat=True))
    sign = 1 if selection.options.direction == Direction.UP else -1
    selection.rows.update(priority=F("priority") + sign * selection.options.steps)
    return Outcome(changed=dict.fromkeys(ids))


NUDGE = register(
    Kind("NUDGE", "Nudge", MANIFESTS, nudge, ("manifests.change_manifest",), options=NudgeOptions)
)
