"""Puts in force what the code of the online hosts declares: limits, rates and schedules.

During a deploy, old and new code run side by side, and each host's row says what its own declares.
A train gets the strictest limit and rate among the hosts that serve it, and a manifest from
`schedule()` is held once no host declares it. Every host checks this at each heartbeat.

A host stores its own row before it checks, and a check locks the rows that it will change before it
reads the hosts. So when two hosts check at once, the one that writes last has seen both, and an
older host cannot lift a limit that a newer one has just put in force.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from manifests.models import Manifest, Train
from manifests.rates import Rate
from manifests.trains.sync import follow_code
from runs.models import Host
from trax.core.db import sql


def follow_online_hosts() -> None:
    # Look with a read first, since there is seldom anything to change.
    hosts = list(Host.objects.online())
    trains = [pk for pk, _ in _outdated_limits(Train.objects.all(), hosts)]
    manifests = [pk for pk, _ in _outdated_holds(Manifest.objects.all(), hosts)]
    if not (trains or manifests):
        return
    with sql.background_transaction():
        locked_trains, locked_manifests = _locked(Train, trains), _locked(Manifest, manifests)
        hosts = list(Host.objects.online())
        for pk, (limit, rate) in _outdated_limits(locked_trains, hosts):
            Train.objects.filter(pk=pk).update(limit_in_code=limit, rate_in_code=rate)
        follow_code(locked_trains)
        for pk, is_dropped in _outdated_holds(locked_manifests, hosts):
            Manifest.objects.filter(pk=pk).update(is_dropped_from_code=is_dropped)


def _locked(model: Any, ids: list[int]) -> QuerySet[Any]:
    rows: QuerySet[Any] = model.objects.filter(sql.AnyOf("pk", ids))
    list(sql.lock(rows).values_list("pk"))
    return rows


def _outdated_limits(
    trains: QuerySet[Train], hosts: list[Host]
) -> Iterator[tuple[int, tuple[int | None, str]]]:
    """A train that no online host serves keeps what it has."""
    served = {name for host in hosts for name in (*host.trains, *host.limits)}
    for pk, name, *stored in trains.values_list("pk", "name", "limit_in_code", "rate_in_code"):
        declared = [host.limits[name] for host in hosts if name in host.limits]
        limit = min((limit for limit, _ in declared if limit), default=None)
        rate = max((rate for _, rate in declared if rate), key=_interval, default="")
        if name in served and [limit, rate] != stored:
            yield pk, (limit, rate)


def _interval(rate: str) -> tuple[float, str]:
    return Rate.parse(rate).interval.total_seconds(), rate


def _outdated_holds(manifests: QuerySet[Manifest], hosts: list[Host]) -> Iterator[tuple[int, bool]]:
    refs = {ref for host in hosts for ref in host.schedules}
    declared = manifests.filter(is_declared=True)
    for pk, ref, is_dropped in declared.values_list("pk", "external_id", "is_dropped_from_code"):
        if is_dropped == (ref in refs):
            yield pk, not is_dropped
