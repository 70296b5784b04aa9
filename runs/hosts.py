from collections.abc import Iterable
from typing import Any

from django.db.models import Count

from operations.actors import Actor
from runs.filters import RUNS
from runs.models import Host, RunState


def with_load(hosts: Iterable[Any], actor: Actor) -> list[Any]:
    """Gives each host `running`: how many of its runs in progress the actor can see."""
    running = RUNS.visible(actor).filter(state=RunState.IN_PROGRESS)
    counts = dict(running.values_list("host").annotate(count=Count("*")))
    hosts = list(hosts)
    for host in hosts:
        host.running = counts.get(host.pk, 0)
    return hosts


class OnlineHosts:
    """What the hosts that are online now can run between them."""

    def __init__(self) -> None:
        self._hosts = list(Host.objects.online())
        # A node with no slots only hands runs to a fleet, whose hosts do not choose their queues.
        self._nodes = [host for host in self._hosts if host.slots is not None]

    def know(self, train_name: str) -> bool:
        return any(train_name in host.trains for host in self._hosts)

    def serve(self, train_name: str, queue: str) -> bool:
        """For a train that they know."""
        return any(
            node.serves(queue) and (train_name in node.trains or not node.slots)
            for node in self._nodes
        )
