"""The rows that the dump of every format has. `scenario_1.py` and `scenario_2.py` play these steps.

This runs only against a release, so its imports must not follow modules that have since moved.
The argument `release` has the names that differ between the releases.
"""

import io
from unittest.mock import patch
from uuid import UUID

from django.contrib.auth.models import Group

from deadletters.models import DeadLetter
from manifests.models import Manifest, ManifestGroup, Train
from runs.models import QueueEntry
from tests.support import bulk
from tests.support.batches import HttpBatches
from tests.support.factories import UserFactory
from tests.support.interfaces import command
from tests.support.jobs import finish, start_runs
from tests.upgrade import callers, trains
from tests.upgrade.callers import Caller, charging, greeting
from trax.engine.heartbeat import Heartbeat

# The first two rows of each file are applied before the dump, and the rest after the upgrade.
MANIFESTS_FILE = """\
ref,train,input,cron,timezone,interval_seconds,run_at,depends_on,group,priority
imported-1,upgrade.greet,\"""one\""",,,,,,,
imported-2,upgrade.greet,\"""two\""",,,,,,,
imported-cron,upgrade.greet,\"""cron\""",0 3 1 1 *,Europe/Paris,,,,imported,4
imported-once,upgrade.greet,\"""once\""",,,,2090-01-01T09:00:00Z,,,
imported-secret,upgrade.charge,"{""customer"": ""c"", ""token"": ""token-of-file""}",,,600,,,,
edited-by-import,,,,,,,,,9
imported-dependent,upgrade.greet,\"""dependent\""",,,,,imported-1,,
imported-invalid,upgrade.greet,\"""invalid\""",not a cron,,,,,,
"""
QUEUE_FILE = """\
ref,train,input.name,input.customer,input.token,priority,run_at
file-1,upgrade.report,one,,,,
file-2,upgrade.report,two,,,,
file-later,upgrade.report,later,,,6,2090-01-01T09:00:00Z
file-secret,upgrade.charge,,c,token-of-file,,
file-invalid,upgrade.report,invalid,,,99,
"""

api = Caller("operator")
batches = HttpBatches(api)


def set_up(release):
    for kind in release.kinds.values():  # so that a handful of rows spans several batches
        object.__setattr__(kind, "batch_size", 2)
    trains.gateway.is_down, trains.gateway.channel = True, "email"
    trax("sync")
    add_people()
    add_manifests()


def add_operations(release):
    """Returns the operations, by the names that the tests know them by. It must come last."""
    return finished_operations(release) | paused_operations(release) | open_operations(release)


def add_people():
    operator = UserFactory(username="operator", role="Operators", permissions=["auth.change_group"])
    UserFactory(username="viewer", role="Viewers")
    UserFactory(username="leaver", role="Operators")
    for name in ("operator", "viewer", "leaver"):
        with patch("secrets.token_urlsafe", return_value=f"test-key-of-{name}"):
            trax("apikey", "create", name, "--user", name)
    trax("apikey", "revoke", "leaver")
    payroll = Group.objects.create(name="Payroll")
    operator.groups.add(payroll)
    Train.objects.get(name="upgrade.payroll").restricted_to.add(payroll)


def add_manifests():
    plain = ["triggered", "disabled", "edited-by-import", *several("half-undone", 4)]
    items = [
        *callers.MANIFESTS,
        *map(greeting, [*plain, *several("paced", 4)]),
        greeting("enabled", enabled=False),
        charging("held", max_retries=0),
        charging("brought-forward", max_retries=2),
    ]
    assert set(batches.create(items).statuses) == {201}
    mutate('disableManifest(externalId: "declared-enabled")')
    group = ManifestGroup.objects.get(name="nightly").pk
    limits = "{maxActiveJobs: 2, priority: 4}"
    answer = api.mutate(
        f"manifestGroups {{ updateManifestGroup(id: {group}, input: {limits}) {{ success }} }}"
    )
    assert answer["success"]
    trax("train", "limit", "upgrade.report", 3)
    trax("train", "pause", "upgrade.archive")


def run_jobs(release):
    """Returns the host that ran them."""
    heartbeat = Heartbeat(release.definitions, 8)
    heartbeat.beat()
    for ref in [
        *("dead", "requeued", "acknowledged", "served", "retry-done", "retry-failed", "planned"),
        *several("afresh", 3),
        *several("noted", 3),
        *several("canary", 2),
    ]:
        trains.charge.enqueue(trains.charge_for(ref), ref=ref)
    trains.charge_with_retries.enqueue(trains.charge_for("retrying"), ref="retrying")
    trains.fan_out.enqueue(ref="parent")
    for ref in ("held", "brought-forward"):
        mutate(f'triggerManifest(externalId: "{ref}")')
    while runs := start_runs(on=heartbeat.host):
        finish(*runs)

    trains.charge.enqueue(trains.charge_for("cancelled"), ref="cancelled")
    [run] = start_runs(on=heartbeat.host)
    bulk.run(api, "CANCEL", {"executions": {"ids": [run.pk]}})
    finish(run)

    # As far as a worker gets before it is killed inside a junction.
    trains.charge_with_retries.enqueue(trains.charge_for("orphan"), ref="orphan")
    [run] = start_runs(on=heartbeat.host)
    release.stop_inside_junction(run)
    return heartbeat.host


def queue_jobs():
    for ref in callers.PYTHON_REFS:
        trains.enqueue_from_python(ref)
    assert set(batches.queue([*callers.JOBS, greeting("withdrawn")]).statuses) == {201}


def finished_operations(release):
    bulk.run(api, "REQUEUE", letters("served"))
    serving = DeadLetter.objects.get(run__entry__external_id="served").requeued_as_id
    withdrawn = QueueEntry.objects.get(external_id="withdrawn").pk

    # The acknowledgement fails one id of the requeue. Once it is undone, a retry can succeed.
    mistake = bulk.run(api, "ACKNOWLEDGE", letters("retry-failed"), note="By mistake.")
    with_failures = bulk.run(api, "REQUEUE", letters("retry-done", "retry-failed"), askAfresh=True)
    bulk.undo(api, mistake)

    groups = release.plan_rows(
        release.kinds["CUSTOM:auth.group:upgrade.greet"],
        release.actor_of_key("trax_test-key-of-operator"),
        Group.objects.filter(name__in=["Payroll", "Viewers"]),
        release.no_options,
    )
    return {
        "with-failures": with_failures,
        "requeue": bulk.run(api, "REQUEUE", letters("requeued")),
        "acknowledge": bulk.run(api, "ACKNOWLEDGE", letters("acknowledged"), note="Refunded."),
        "trigger": bulk.run(api, "TRIGGER", manifests("triggered")),
        "bring-forward": bulk.run(api, "TRIGGER", manifests("brought-forward"), askAfresh=True),
        "enable": bulk.run(api, "ENABLE", manifests("enabled", "declared-enabled")),
        "disable": bulk.run(api, "DISABLE", manifests("disabled", "declared-disabled")),
        "withdraw": bulk.run(api, "WITHDRAW", {"workQueue": {"ids": [withdrawn, serving]}}),
        "host-action": bulk.carry_out(api, {"id": str(groups.pk)}),
    }


def paused_operations(release):
    triggered = bulk.run(api, "TRIGGER", manifests(*several("half-undone", 4)))
    plans = {
        "afresh": bulk.plan(api, "REQUEUE", letters(*several("afresh", 3)), askAfresh=True),
        "noted": bulk.plan(api, "ACKNOWLEDGE", letters(*several("noted", 3)), note="Written off."),
        "paced": bulk.plan(api, "DISABLE", manifests(*several("paced", 4)), perSecond=0.01),
        "undo": bulk.accepted(bulk.control(api, "undo", triggered)),
        "manifests-import": plan_import("manifests", MANIFESTS_FILE),
    }
    for plan in plans.values():
        pause_after_one_batch(release, plan)
    return plans


def open_operations(release):
    """These come last, since running any other operation would carry them on."""
    canary = bulk.run(api, "REQUEUE", letters(*several("canary", 2)), canary=1)
    apply_one_batch(release, queue_import := plan_import("queue", QUEUE_FILE))
    plan = bulk.plan(api, "ACKNOWLEDGE", letters("planned"), note="Planned before.")
    return {"canary": canary, "queue-import": queue_import, "plan": plan}


def pause_after_one_batch(release, plan):
    apply_one_batch(release, plan)
    return bulk.accepted(bulk.control(api, "pause", plan))


def apply_one_batch(release, plan):
    bulk.accepted(bulk.control(api, "confirm", plan))
    assert release.runner.advance(UUID(plan["id"])) == 0


def plan_import(target, text):
    file = io.BytesIO(text.encode())
    file.name = f"{target}.csv"
    response = api.http.post(f"/v1/{target}/import?dry_run=true", {"file": file})
    assert response.status_code < 300, response.content
    return response.json()


def several(prefix, count):
    return [f"{prefix}-{number}" for number in range(1, count + 1)]


def letters(*refs):
    rows = DeadLetter.objects.filter(run__entry__external_id__in=refs)
    return {"deadLetters": {"ids": [row.pk for row in rows]}}


def manifests(*refs):
    return {"manifests": {"ids": [row.pk for row in Manifest.objects.filter(external_id__in=refs)]}}


def mutate(field):
    assert api.mutate(f"{field} {{ success }}")["success"]


def trax(*arguments):
    output = command(*arguments)
    assert output.code == 0, output.err
