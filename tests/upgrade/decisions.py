"""What must be true of a release's decisions after the upgrade, in every format."""

from django.db import connection

from runs.models import Checkpoint
from tests.upgrade.questions import DECISION

_NEW_COLUMNS = {"question": "name", "answer": "result", "decided_at": "ended_at"}

MAKE_THEM_OLD = "UPDATE trax_decision SET decided_at = " + (
    "datetime(decided_at, '-30 days')"
    if connection.vendor == "sqlite"
    else "decided_at - interval '30 days'"
)


def check_are_checkpoints(before, after):
    decisions, checkpoints = before["trax_decision"], after["trax_checkpoint"]
    assert checkpoints.keys() == decisions.keys() != set()
    for pk, decision in decisions.items():
        expected = {_NEW_COLUMNS.get(name, name): value for name, value in decision.items()}
        expected |= {"kind": "DECISION", "job_id": after["trax_run"][decision["run_id"]]["job_id"]}
        assert {name: checkpoints[pk][name] for name in expected} == expected
    assert "trax_decision" not in after


def check_are_listed(api, upgrade):
    for row in upgrade.before["trax_decision"].values():
        field = f"decisions(metadataId: {row['run_id']}) {{ items {{ {DECISION} }} }}"
        [listed] = api.query(field)["items"]
        assert (listed["questionKey"], listed["answer"]) == (row["question"], row["answer"])
        assert listed["replayed"] == row["replayed"]


def check_new_ids_are_higher(upgrade):
    released = upgrade.before["trax_decision"]
    new = Checkpoint.objects.exclude(pk__in=list(released)).values_list("pk", flat=True)
    assert min(new) > max(released)
