from collections.abc import Iterable
from typing import Any

from django.db.models import Count

from operations.actors import Actor
from runs.filters import RUNS
from runs.models import RunState


def with_load(hosts: Iterable[Any], actor: Actor) -> list[Any]:
    """Gives each host `running`: how many of its runs in progress the actor can see."""
    running = RUNS.visible(actor).filter(state=RunState.IN_PROGRESS)
    counts = dict(running.values_list("host").annotate(count=Count("*")))
    hosts = list(hosts)
    for host in hosts:
        host.running = counts.get(host.pk, 0)
    return hosts
