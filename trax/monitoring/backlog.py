"""How much each train has queued, and for how long."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min

from manifests.access import hidden_trains
from manifests.models import Train
from operations.actors import Actor
from runs.models import WaitingEntry


@dataclass(frozen=True)
class Depth:
    train_name: str
    queued: int
    oldest_due_at: datetime  # in the future if nothing is due yet


def queue_depths(actor: Actor, train_name: str | None = None) -> list[Depth]:
    """Of each train or of one, largest first."""
    queued, hidden = WaitingEntry.objects.backlog(), hidden_trains(actor)
    if train_name is not None:
        queued = queued.filter(train_name=train_name)
    rows = queued.values_list("train_name").annotate(Count("run_at"), Min("run_at"))
    visible = (Depth(*row) for row in rows if row[0] not in hidden)
    return sorted(visible, key=lambda depth: (-depth.queued, depth.train_name))


def oldest_not_held(actor: Actor) -> dict[str, datetime]:
    """By train, since when an entry that no operator has paused or disabled could have started.

    Under a rate that is no earlier than the train's next turn, however long its backlog is.
    """
    trains = list(Train.objects.only("name", "is_paused", "next_start_at"))
    left_out = hidden_trains(actor).union(train.name for train in trains if train.is_paused)
    queued = WaitingEntry.objects.backlog()
    # Apart, since most entries have no manifest, and need no join.
    ungrouped = queued.filter(group_id=0)
    oldest: dict[str, datetime] = {}
    for entries in (ungrouped, queued.of_enabled_manifests()):
        for name, at in entries.values_list("train_name").annotate(Min("run_at")):
            if name not in left_out:
                oldest[name] = min(at, oldest.get(name, at))
    turns = {train.name: train.next_start_at for train in trains}
    return {name: max(at, turns.get(name) or at) for name, at in oldest.items()}
