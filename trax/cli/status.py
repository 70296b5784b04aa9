from argparse import Namespace
from dataclasses import asdict
from typing import Any

from graphene.utils.str_converters import to_camel_case

from deadletters.causes import commonest
from deadletters.models import DeadLetter
from manifests.models import Train
from operations.actors import Actor
from operations.bulk import progress
from operations.models import BulkOperation
from runs.hosts import with_load
from runs.models import Host, Run
from trax.cli.parsing import Subcommands, add_json, subcommand
from trax.cli.terminal import Terminal
from trax.monitoring.backlog import queue_depths
from trax.monitoring.health import health

_TOP = 10
_HOST_COLUMNS = ("name", "is_online", "running", "slots", "queues", "heartbeat_at")


def add_to(subcommands: Subcommands) -> None:
    add_json(subcommand(subcommands, "status", status))


def status(_: Namespace, terminal: Terminal) -> None:
    """Show health, the top causes, the queue, the oldest runs, hosts and operations."""
    actor = Actor.command_line()
    state = health(actor)
    sections = _sections(actor)
    if terminal.as_json:
        overall = {"status": state.status, "description": state.description, **asdict(state)}
        lists = {to_camel_case(name): list(map(_camel, rows)) for name, rows in sections.items()}
        terminal.json({"health": _camel(overall), **lists})
        return
    terminal.say(
        f"{state.status}. {state.description}", "bold yellow" if state.problems else "bold green"
    )
    terminal.say(
        f"{state.queue_depth:,} queued, {state.in_progress:,} in progress,"
        f" {state.failed_last_hour:,} failed in the last hour."
    )
    for name, rows in sections.items():
        header = [key.replace("_", " ") for key in rows[0]] if rows else []
        cells = [
            [str(value) if key == "id" else value for key, value in row.items()] for row in rows
        ]
        terminal.table(header, cells, name.replace("_", " ").capitalize())


def _sections(actor: Actor) -> dict[str, list[Any]]:
    paused = set(Train.objects.filter(is_paused=True).values_list("name", flat=True))
    oldest = Run.objects.in_progress().order_by("pk")[:_TOP]
    hosts = with_load(Host.objects.with_presence().order_by("name"), actor)
    return {
        "causes": [asdict(cause) for cause in commonest(DeadLetter.objects.all(), _TOP)],
        "queue": [
            asdict(depth) | {"paused": depth.train_name in paused} for depth in queue_depths(actor)
        ],
        "oldest_runs": list(
            oldest.values("id", "train_name", "host_name", "started_at", "cancel_requested")
        ),
        "hosts": [{name: getattr(host, name) for name in _HOST_COLUMNS} for host in hosts],
        "operations": [
            {
                "id": each.pk,
                "kind": each.api_kind,
                "status": each.status,
                "message": progress.message(each),
            }
            for each in BulkOperation.objects.unfinished().listed()
        ],
    }


def _camel(row: dict[str, Any]) -> dict[str, Any]:
    return {to_camel_case(key): value for key, value in row.items()}
