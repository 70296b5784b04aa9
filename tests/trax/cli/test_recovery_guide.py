"""Follows the recovery guide from its first command to its last, on the demo."""

import re
import shlex
from collections import Counter
from string import Template

from deadletters.models import DeadLetter
from manifests.models import Manifest
from operations.models import BulkOperation
from runs.models import Job, QueueEntry, Run, Step
from runs.states import state_of
from tests.support.jobs import inputs
from tests.support.processes import ROOT, until
from trax.trains import get_job

PAYMENTS = "billing.collect_payment"
ASKING = {"requeue", "trigger", "acknowledge"}


class Reader:
    """Types the guide's commands, a step at a time, and answers yes where one asks."""

    def __init__(self, trax):
        guide = (ROOT / "docs/how-to/recover.md").read_text()
        self._steps = dict(
            re.findall(r"^## ([^.\n]+)(.*?)(?=^## )", guide, re.DOTALL | re.MULTILINE)
        )
        self._trax, self._variables = trax, {"TRAX_TRAINS": ""}

    def commands(self, step):
        lines = "".join(re.findall(r"```sh\n(.*?)```", self._steps[str(step)], re.DOTALL))
        for line in lines.splitlines():
            words = shlex.split(Template(line.partition(" > ")[0]).substitute(self._variables))
            if words[0] == "trax":
                yield self._run(words[1:])
            else:
                self._variables.update(word.split("=") for word in words if word != "export")

    def follow(self, step):
        ended = list(self.commands(step))
        assert [each.stderr for each in ended if each.returncode] == []
        return [each.stdout for each in ended]

    def _run(self, arguments):
        if "ID" in arguments:
            arguments[arguments.index("ID")] = BulkOperation.objects.listed()[0].pk
        if ASKING & set(arguments) and "--expect" not in arguments:
            arguments.append("--yes")
        return self._trax.run(*arguments, TRAX_TRAINS=self._variables["TRAX_TRAINS"])


def completed(train_name):
    return Run.objects.filter(train_name=train_name, state="COMPLETED", by_operator=True)


def test_the_guide_recovers_the_demos_whole_incident(trax):
    trax.serve(command="demo", TRAX_TRAINS="")
    reader = Reader(trax)

    [status] = reader.commands(1)
    assert "1,500" in status.stdout
    reader.follow(2)
    assert "1,500 of 1,500 done" in reader.follow(3)[0]

    _, braked, stopped = reader.commands(4)
    assert (braked.returncode, stopped.returncode) == (1, 0)
    assert "The canary braked" in braked.stdout
    assert "590 untouched" in braked.stdout

    fix = reader.commands(5)
    assert next(fix).returncode == 0
    until(lambda: not QueueEntry.objects.queued().filter(by_operator=True).exists())
    assert "600 of 600 done" in next(fix).stdout
    reader.follow(6)

    found, job, plan, exported, *_ = reader.follow(7)
    assert "payment-4711" in found
    assert "knows no currency" in job
    assert re.search(r'960 +"EURO" +"EUR" +--input currency=EURO', plan)
    assert re.search(r'100 +"USD" +"EUR"', plan)
    assert len(exported.splitlines()) == 1 + 960

    expected = {"billing.send_invoice": 1_500, "crm.sync_contact": 600, PAYMENTS: 40}
    until(lambda: all(completed(name).count() == count for name, count in expected.items()))
    assert not DeadLetter.objects.awaiting().filter(train_name__in=expected).exists()
    assert get_job(ref="payment-4711").result["charged"].endswith(" EUR")
    queued = inputs(QueueEntry.objects.queued().filter(train_name=PAYMENTS))
    assert Counter(each["currency"] for each in queued) == {"EUR": 960, "USD": 100}

    follow_the_repair_of_flows(reader)


def follow_the_repair_of_flows(reader):
    def orders():
        return [get_job(ref=f"order-{n}") for n in range(7_001, 7_101)]

    assert Counter(job.state for job in orders()) == {
        "COMPLETED": 70,
        "DEAD_LETTERED": 10,
        "WAITING": 20,
    }
    assert get_job(ref="order-7001").result["tax_percent"] == 2

    repair = reader.commands("Repair flows")
    assert next(repair).returncode == 0
    until(Manifest.objects.filter(external_id="fix-orders", last_success_at__isnull=False).exists)
    replayed, *_, exported, _ = ended = list(repair)
    assert [each.stderr for each in ended if each.returncode] == []
    assert "70 of 70 done" in replayed.stdout
    assert len(exported.stdout.splitlines()) == 1 + 10

    states = Job.objects.filter(train_name="orders.fulfil").values_list(state_of(), flat=True)
    until(lambda: set(states.all()) == {"COMPLETED"})
    assert Counter(job.result["tax_percent"] for job in orders()) == {20: 90, 21: 10}
    assert Step.objects.filter(name="charge", run__train_name="orders.fulfil").count() == 100
    assert Job.objects.filter(train_name="orders.post_to_ledger").count() == 100
    assert Job.objects.filter(train_name="orders.print_label").count() == 300
