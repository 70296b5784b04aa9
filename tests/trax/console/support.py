"""The console as tests use it: by URL name, with pages read as text."""

import re
from html import unescape
from urllib.parse import urlencode
from uuid import uuid4

from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from operations.models import AuditEntry, BulkOperation
from runs.models import Host
from tests.support.interfaces import run_operations

LETTERS, RUNS, QUEUE = "deadletters_deadletter", "runs_run", "runs_queueentry"
MANIFESTS, TRAINS, GROUPS = "manifests_manifest", "manifests_train", "manifests_manifestgroup"
OPERATIONS, AUDIT = "operations_bulkoperation", "operations_auditentry"
HOSTS, QUOTA, KEYS = "runs_host", "operations_quotausage", "trax_apikey"
JOBS, JOB_LIST = "trax_job", "runs_job"
OVERVIEW, CAUSES, IMPORT = "trax_overview", "deadletters_causes", "trax_import"
LISTS = [LETTERS, RUNS, QUEUE, MANIFESTS, TRAINS, GROUPS, OPERATIONS, AUDIT, HOSTS, QUOTA, KEYS]
LISTS += [JOB_LIST]


def url(name, page="changelist", row=None, /, **query):
    path = reverse(f"admin:{name}_{page}", args=[] if row is None else [getattr(row, "pk", row)])
    return f"{path}?{urlencode(query)}" if query else path


def row_url(row):
    return url(f"{row._meta.app_label}_{row._meta.model_name}", "change", row)


def text(response):
    spaced = re.sub(r"</(dt|dd|td|th|li|h1)>", " ", response.text)
    return " ".join(unescape(strip_tags(spaced)).split())


def links(response):
    return [unescape(href) for href in re.findall(r'<a [^>]*href="([^"]+)"', response.text)]


def listed(response):
    return [line.pk for line in response.context["table"].lines]


def last_audit():
    return AuditEntry.objects.values_list("name", "result").latest("pk")


def add_host(name="worker", **fields):
    now = timezone.now()
    given = {"version": "1", "started_at": now, "heartbeat_at": now} | fields
    return Host.objects.create(id=uuid4(), name=name, **given)


class Console(Client):
    def __init__(self, user):
        super().__init__()
        self.user = user
        self.force_login(user, "django.contrib.auth.backends.ModelBackend")

    def submit(self, path, /, **data):
        return self.post(path, data, follow=True)

    def plan(self, name, action, ticked=None, **query):
        """Press an action's button on a list, for the ticked rows or else for all."""
        chosen = (
            {"_selected_action": [row.pk for row in ticked]} if ticked else {"select_across": 1}
        )
        return self.submit(url(name, **query), action=action, **chosen)

    def confirm(self, plan_page, **options):
        """Confirms the plan, runs the batches that are due, and returns the operation."""
        plan = plan_page.context["row"]
        self.post(url(OPERATIONS, "confirm", plan), options)
        run_operations()
        return BulkOperation.objects.get(pk=plan.pk)
