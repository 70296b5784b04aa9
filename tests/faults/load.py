"""What programs and operators keep asking of the nodes, each time of any node."""

import random
import threading
import urllib.request
from contextlib import contextmanager, suppress
from http.client import HTTPException
from itertools import count

from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support.processes import http

HARMFUL, HARMFUL_EVERY = ["crashes", "hangs", "holds_the_gil", "crashes_its_node"], 15
# Past these, the load eases off. A busy machine would otherwise take hours to catch up.
MOST_QUEUED, MOST_RUNNING_OPERATIONS = 1_000, 15
AWAITING = "deadLetters: {status: AWAITING_INTERVENTION}"
KEYED = 'workQueue: {status: QUEUED, trainName: "soak.healthy_keyed"}'
OPERATIONS = [
    ("REQUEUE", AWAITING, "perSecond: 20"),
    ("EDIT", KEYED, 'set: ["n=0"], perSecond: 100'),
    ("REQUEUE", AWAITING, "canary: 2"),
    ("ACKNOWLEDGE", AWAITING, 'note: "Known.", perSecond: 30'),
    ("WITHDRAW", KEYED, "perSecond: 100"),
    ("CANCEL", "executions: {trainState: IN_PROGRESS}", ""),
    ("TRIGGER", 'manifests: {externalIdContains: "-1"}', "perSecond: 10"),
    ("DISABLE", 'manifests: {externalIdContains: "toggled"}', "perSecond: 20"),
    ("ENABLE", 'manifests: {externalIdContains: "toggled"}', "perSecond: 20"),
]


class Load:
    def __init__(self, nodes, key):
        self._nodes, self._key = nodes, key
        self.accepted, self.rejected, self._unanswered = [], [], []
        self.debounced = -1  # the newest input that a node has accepted
        self._to_undo = []
        self._writing, self._debouncing = threading.Lock(), threading.Lock()

    @contextmanager
    def running(self):
        ended = threading.Event()

        def repeat(request, every):
            for number in count():
                if ended.wait(every):
                    return
                with suppress(OSError, HTTPException, ValueError):  # the node may be down
                    request(number)

        tasks = [
            (self._write, 0.5),
            (self._debounce, 0.4),
            (self._import, 3),
            (self._operate, 0.5),
            (self._undo, 1),
            (self._pause, 2),
            (lambda _: self.resume(self._operations("PAUSED")), 1),
        ]
        threads = [threading.Thread(target=repeat, args=each) for each in tasks]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            ended.set()
            for thread in threads:
                thread.join()

    def resume(self, operation_ids):
        for operation_id in operation_ids:
            self._mutate(f'resumeBulkOperation(id: "{operation_id}")')

    @contextmanager
    def losing_commits(self, stored_refs):
        """Takes back what the nodes accept during the block, unless the database has it afterwards.

        A job that was accepted before the block stays accepted, so its loss is still a breach.
        """
        safe, debounced = len(self.accepted), self.debounced
        yield
        with self._writing:  # so that no answer from the old primary is still on its way
            lost = set(self.accepted[safe:]) - set(stored_refs())
            self.accepted[:] = [ref for ref in self.accepted if ref not in lost]
        with self._debouncing:
            self.debounced = debounced

    def _write(self, number):
        health = self._ask("{ operations { it: health { queueDepth } } }")
        if health and health["queueDepth"] > MOST_QUEUED:
            return
        trains = [*["limited"] * 2, *["flaky"] * 4, "healthy", "healthy_in_a_child"]
        trains += ["healthy_postponed", "healthy_slow"]
        trains.append("healthy_flow" if number % 2 else "healthy_canvas")
        trains += ["healthy_rated"] * (30 if number % 10 == 0 else 0)
        if number % HARMFUL_EVERY == 0:
            trains.append(HARMFUL[number // HARMFUL_EVERY % len(HARMFUL)])
        items = [{"train": f"soak.{name}"} for name in trains]
        # The delayed ones are there for operations to find.
        keyed = ({"input": {"n": n}, "delay": n // 3 * 3} for n in (1, 1, 2, 2, 4, 5))
        items += [{"train": "soak.healthy_keyed", **each} for each in keyed]
        # They are sent again until they are answered, as a client would.
        self._unanswered += [it | {"ref": f"job-{number}-{n}"} for n, it in enumerate(items)]
        batch = {"items": self._unanswered[:500]}
        with self._writing:
            for result in http(self._url("v1/queue/batch"), batch, self._key)[1].get("results", ()):
                (self.accepted if result["status"] < 300 else self.rejected).append(result["ref"])
                del self._unanswered[0]

    def _debounce(self, number):
        job = f'trainName: "soak.healthy_debounced", inputJson: "{number}"'
        call = f"workQueue {{ queueTrain(input: {{{job}}}) {{ success }} }}"
        with self._debouncing:
            answer = self._ask(f"mutation {{ operations {{ it: {call} }} }}")
            if answer and answer["queueTrain"]["success"]:
                self.debounced = number

    def _import(self, number):
        rows = "".join(f"file-{number}-{n},soak.healthy\n" for n in range(3))
        request = urllib.request.Request(
            self._url("v1/queue/import"),
            encode_multipart(BOUNDARY, {"file": ContentFile(f"ref,train\n{rows}", "jobs.csv")}),
            {"X-Api-Key": self._key, "Content-Type": MULTIPART_CONTENT},
        )
        urllib.request.urlopen(request, timeout=60).close()

    def _operate(self, number):
        if self._operations("RUNNING")[MOST_RUNNING_OPERATIONS:]:
            return
        kind, where, options = OPERATIONS[number % len(OPERATIONS)]
        plan = self._mutate(f"planBulkOperation(kind: {kind}, filter: {{{where}}}, {options})")
        if self._confirm(plan) and where == KEYED:
            self._to_undo.append(plan["operation"]["id"])

    def _undo(self, _):
        if self._to_undo:
            answer = self._mutate(f'planBulkUndo(id: "{self._to_undo[0]}", perSecond: 100)')
            self._confirm(answer)
            tried = self._to_undo.pop(0)
            if answer.get("refusal") == "WRONG_STATE":
                # It goes last, since one whose confirmation a failover lost will never finish.
                self._to_undo.append(tried)

    def _pause(self, _):
        for operation_id in self._operations("RUNNING")[:1]:
            self._mutate(f'pauseBulkOperation(id: "{operation_id}")')

    def _confirm(self, plan):
        if not plan.get("success"):
            return False
        return self._mutate(f'confirmBulkOperation(id: "{plan["operation"]["id"]}")').get("success")

    def _operations(self, status):
        listed = self._ask("{ operations { it: bulkOperations { id status } } }") or ()
        return [each["id"] for each in listed if each["status"] == status]

    def _mutate(self, call):
        fields = "{ success refusal operation { id } }"
        return self._ask(f"mutation {{ operations {{ it: {call} {fields} }} }}") or {}

    def _ask(self, document):
        data = http(self._url("graphql"), {"query": document}, self._key)[1].get("data") or {}
        return (data.get("operations") or {}).get("it")

    def _url(self, path):
        return f"{random.choice(self._nodes).url}/{path}"
