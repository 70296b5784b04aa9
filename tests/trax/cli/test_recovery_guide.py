"""Follows the guide's repair of a bad input, on the demo."""

import re
import shlex
from collections import Counter

from runs.models import QueueEntry, Run
from tests.support.jobs import inputs
from tests.support.processes import ROOT, until
from trax.trains import get_job

PAYMENTS = "billing.collect_payment"


def commands_under(heading):
    guide = (ROOT / "docs/how-to/recover.md").read_text()
    section = guide.partition(f" {heading}\n")[2].partition("\n## ")[0]
    return "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL)).splitlines()


def test_the_commands_repair_the_demos_payments(trax):
    trax.serve(command="demo", TRAX_TRAINS="")
    environment, printed = {"TRAX_TRAINS": ""}, []

    for line in commands_under("Repair jobs that have a bad input"):
        program, *arguments = shlex.split(line.partition(" > ")[0])
        if program == "export":
            environment.update(each.split("=") for each in arguments)
        else:
            ended = trax.run(*arguments, **environment)
            assert ended.returncode == 0, (line, ended.stdout, ended.stderr)
            printed.append(ended.stdout)

    found, job, exported, plan, *_ = printed
    assert "payment-4711" in found
    assert "knows no currency" in job
    assert len(exported.splitlines()) == 1 + 960
    assert "960 would change" in plan
    until(lambda: Run.objects.filter(train_name=PAYMENTS, state="COMPLETED").count() == 40)
    complaint = QueueEntry.objects.get(external_id="payment-4711")
    assert get_job(complaint.pk).result["charged"].endswith(" EUR")
    queued = inputs(QueueEntry.objects.queued().filter(train_name=PAYMENTS))
    assert Counter(each["currency"] for each in queued) == {"EUR": 960, "USD": 100}
