"""What keeps a manifest from being scheduled, requeued or deleted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

from django.db.models import Exists, OuterRef

from deadletters.models import DeadLetter
from manifests.models import Manifest, ManifestGroup
from operations.db.sql import AnyOf
from runs.models import QueueEntry, Run

QUEUED = "It already has an entry in the queue."
RUNNING = "It has an active run."
DEAD_LETTERED = "It has a dead letter that awaits intervention."


@dataclass(frozen=True)
class Activity:
    """The ids of the manifests, among those asked about, that are in each state."""

    queued: set[int]
    running: set[int]
    dead_lettered: set[int]

    @classmethod
    def of(cls, ids: Collection[int]) -> Self:
        awaiting = DeadLetter.objects.awaiting().filter(manifest=OuterRef("pk"))
        return cls(
            set(QueueEntry.objects.queued_for(ids).values_list("manifest", flat=True)),
            set(Run.objects.active_for(ids).values_list("manifest", flat=True)),
            set(
                Manifest.objects.filter(AnyOf("pk", ids), Exists(awaiting)).values_list(
                    "pk", flat=True
                )
            ),
        )

    def reason(self, pk: int, *, queued: bool = True, dead_lettered: bool = True) -> str:
        """Why the manifest is in use, if it is. The flags say which states count."""
        if pk in self.running:
            return RUNNING
        if queued and pk in self.queued:
            return QUEUED
        return DEAD_LETTERED if dead_lettered and pk in self.dead_lettered else ""


def why_not_scheduled(manifests: Sequence[Manifest]) -> dict[int, str]:
    """For each manifest that would not be queued if it were due now, the reason."""
    activity = Activity.of([manifest.pk for manifest in manifests])
    groups = ManifestGroup.objects.filter(
        AnyOf("pk", {manifest.group_id for manifest in manifests})
    )
    disabled_groups = set(groups.filter(is_enabled=False).values_list("pk", flat=True))

    def reason(manifest: Manifest) -> str:
        if not manifest.is_enabled:
            return "It is disabled."
        if manifest.group_id in disabled_groups:
            return "Its group is disabled."
        return activity.reason(manifest.pk, dead_lettered=manifest.hold_on_dead_letter)

    return {manifest.pk: why for manifest in manifests if (why := reason(manifest))}
