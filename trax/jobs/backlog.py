"""How much each train has queued, and for how long."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min

from manifests.access import hidden_trains
from manifests.models import Train
from operations import clock
from operations.actors import Actor
from operations.db.sql import AnyOf
from runs.lanes import due_lanes
from runs.models import Lane, QueueEntry
from runs.models.entry import UNGROUPED_LANES


@dataclass(frozen=True)
class Depth:
    train_name: str
    queued: int
    oldest_due_at: datetime  # in the future if nothing is due yet


def queue_depths(actor: Actor, train_name: str | None = None) -> list[Depth]:
    """Of each train or of one, largest first. Counting by lane needs only the index."""
    queued = QueueEntry.objects.queued()
    if train_name is not None:
        own = [str(lane) for lane in due_lanes(clock.END_OF_TIME) if lane.train_name == train_name]
        queued = queued.filter(AnyOf("lane", own))
    lanes = queued.values_list("lane").annotate(Count("run_at"), Min("run_at"))
    depths: dict[str, Depth] = {}
    for lane, count, oldest in lanes:
        name = Lane.parse(lane).train_name
        so_far = depths.get(name, Depth(name, 0, oldest))
        depths[name] = Depth(name, so_far.queued + count, min(so_far.oldest_due_at, oldest))
    hidden = hidden_trains(actor)
    visible = (depth for name, depth in depths.items() if name not in hidden)
    return sorted(visible, key=lambda depth: (-depth.queued, depth.train_name))


def oldest_not_held(actor: Actor) -> dict[str, datetime]:
    """By train, since when an entry that no operator has paused or disabled could have started.

    Under a rate that is no earlier than the train's next turn, however long its backlog is.
    """
    trains = list(Train.objects.only("name", "is_paused", "next_start_at"))
    left_out = hidden_trains(actor).union(train.name for train in trains if train.is_paused)
    queued = QueueEntry.objects.queued()
    # Apart, since most entries have no manifest, and their lanes need only the index.
    ungrouped = queued.filter(lane__startswith=UNGROUPED_LANES)
    oldest: dict[str, datetime] = {}
    for entries in (ungrouped, queued.of_enabled_manifests()):
        for lane, at in entries.values_list("lane").annotate(Min("run_at")):
            if (name := Lane.parse(lane).train_name) not in left_out:
                oldest[name] = min(at, oldest.get(name, at))
    turns = {train.name: train.next_start_at for train in trains}
    return {name: max(at, turns.get(name) or at) for name, at in oldest.items()}
