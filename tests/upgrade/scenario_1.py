"""Fills a database for `make_dump.py`. It runs only against 0.1.0, and imports that code."""

from types import SimpleNamespace

from manifests.definitions import definitions
from operations import planning, runner
from operations.actions import Options
from operations.registry import kinds
from tests.upgrade import scenario
from tests.upgrade.trains import gateway
from trax.api.keys import actor_of_key
from trax.engine.attempts import Attempt
from trax.engine.context import RunContext
from trax.engine.journal import save_steps


def stop_inside_junction(run):
    context = RunContext(attempt := Attempt(run))
    with context.junction("choose"):
        context.decide("channel", lambda: gateway.channel)
        save_steps(attempt.journal.unsaved_steps())


release = SimpleNamespace(
    actor_of_key=actor_of_key,
    definitions=definitions,
    kinds=kinds,
    no_options=Options(),
    plan_rows=planning.plan_rows,
    runner=runner,
    stop_inside_junction=stop_inside_junction,
)


def play():
    """Returns the operations by name, and no recorded answers."""
    scenario.set_up(release)
    scenario.run_jobs(release)
    scenario.queue_jobs()
    return scenario.add_operations(release), {}
