"""The two interfaces to batch writes, behind one face."""

import json
from dataclasses import dataclass

from django.db import connection
from graphene.utils.str_converters import to_camel_case, to_snake_case


def job(ref, **fields):
    return {"ref": ref, "train": "test.succeeds", **fields}


@dataclass
class Answer:
    accepted: bool
    results: list
    summary: dict

    @property
    def statuses(self):
        return [result["status"] for result in self.results]

    @property
    def ids(self):
        return [result["id"] for result in self.results]

    @property
    def counts(self):
        return {name: count for name, count in self.summary.items() if count}


class HttpBatches:
    def __init__(self, api):
        self.api = api

    def send(self, path, body, method="post"):
        return getattr(self.api.http, method)(f"/v1/{path}", body, content_type="application/json")

    def queue(self, items, mode="partial"):
        return self._write("queue/batch", items, mode)

    def create(self, items, mode="partial"):
        return self._write("manifests/batch", items, mode)

    def update(self, items, mode="partial"):
        return self._write("manifests/batch", items, mode, "patch")

    def delete(self, items, mode="partial"):
        return self._write("manifests/batch-delete", items, mode)

    def _write(self, path, items, mode, method="post"):
        response = self.send(f"{path}?mode={mode}", {"items": items}, method)
        assert response.status_code in {200, 422}, response.content
        body = response.json()
        return Answer(response.status_code == 200, body["results"], body["summary"])


class GraphQLBatches:
    FIELDS = """success message summary { created existing updated deleted failed notApplied }
        results { index status ref id version error { title fields { field message } } }"""

    def __init__(self, api):
        self.api = api

    def queue(self, items, mode="partial"):
        return self._write("workQueue { queueTrains%s }", "QueueItem", items, mode)

    def create(self, items, mode="partial"):
        return self._write("createManifests%s", "ManifestItem", items, mode)

    def update(self, items, mode="partial"):
        return self._write("updateManifests%s", "ManifestItem", items, mode)

    def delete(self, items, mode="partial"):
        return self._write("deleteManifests%s", "VersionedRef", items, mode)

    def _write(self, field, item_type, items, mode):
        items = [
            dict(
                ("inputJson", json.dumps(v)) if k == "input" else (to_camel_case(k), v)
                for k, v in item.items()
            )
            for item in items
        ]
        call = f"(items: $items, mode: {mode.upper()}) {{ {self.FIELDS} }}"
        answer = self.api.mutate(field % call, items=(f"[{item_type}!]!", items))
        for result in answer["results"]:
            if error := result["error"]:
                error["fields"] = {to_snake_case(f["field"]): f["message"] for f in error["fields"]}
        summary = {to_snake_case(name): count for name, count in answer["summary"].items()}
        return Answer(answer["success"], answer["results"], summary)


def forbid_ref(table, ref):
    """A real rule that Trax knows nothing of. It ends with the test's transaction."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT own CHECK (external_id <> '{ref}')")
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        else:
            cursor.execute(
                f"CREATE TRIGGER {table}_rule BEFORE INSERT ON {table}"
                f" WHEN NEW.external_id = '{ref}'"
                " BEGIN SELECT RAISE(ABORT, 'no'); END"
            )
