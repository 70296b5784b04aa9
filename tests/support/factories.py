import factory
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group, Permission
from django.utils import timezone
from factory.django import DjangoModelFactory

from deadletters.models import DeadLetter
from manifests.models import DEFAULT_GROUP, Manifest, ManifestGroup
from runs.models import (
    ACTIVE,
    Checkpoint,
    EntryStatus,
    Job,
    QueueEntry,
    Run,
    RunState,
    WaitingEntry,
)
from runs.models.job import new_key
from trax.core.db.sql import AnyOf

INPUT = '{"n": 0, "folder": "", "padding": ""}'
PASSWORD = "correct horse battery"
_FROM_THE_JOB = ("manifest", "train_name", "queue", "priority", "key", "created_at", "run_at")


class UserFactory(DjangoModelFactory):
    """`role="Operators"` joins a group, and `permissions=["runs.view_run"]` grants those."""

    class Meta:
        model = get_user_model()
        skip_postgeneration_save = True

    username = factory.Sequence("user{}".format)
    password = factory.django.Password(PASSWORD)
    is_staff = True

    @factory.post_generation
    def role(self, _, name):
        if name:
            self.groups.add(Group.objects.get_or_create(name=name)[0])

    @factory.post_generation
    def permissions(self, _, names):
        for app, codename in (name.split(".") for name in names or ()):
            self.user_permissions.add(
                Permission.objects.get(content_type__app_label=app, codename=codename)
            )


class GroupFactory(DjangoModelFactory):
    class Meta:
        model = ManifestGroup
        django_get_or_create = ("name",)

    name = DEFAULT_GROUP


class ManifestFactory(DjangoModelFactory):
    class Meta:
        model = Manifest

    external_id = factory.Sequence("manifest-{}".format)
    train_name = "test.succeeds"
    input = INPUT
    max_retries = 0
    group = factory.SubFactory(GroupFactory)


class JobFactory(DjangoModelFactory):
    """Only the job's own row. Give it a run or an entry, or use the factories of those."""

    class Meta:
        model = Job

    manifest = None
    train_name = factory.LazyAttribute(
        lambda o: o.manifest.train_name if o.manifest else "test.succeeds"
    )
    input = INPUT
    max_retries = 0
    created_at = factory.LazyFunction(timezone.now)
    run_at = factory.SelfAttribute("created_at")


class EntryFactory(factory.Factory):
    """A new job with its first entry, or with `job=` a later entry. Returns it as it is listed.

    It takes the fields of a `Job` and of a `WaitingEntry`. A dispatched one gets a completed run.
    """

    class Meta:
        model = dict

    status = EntryStatus.QUEUED

    @classmethod
    def _create(cls, model, **fields):
        return _insert_entries([fields])[0]


def _insert_entries(entries):
    of_jobs = [_only(Job, fields) for fields in entries if "job" not in fields]
    new_jobs = iter(Job.objects.bulk_create([JobFactory.build(**fields) for fields in of_jobs]))
    rows, ids = {Run: [], WaitingEntry: []}, []
    for fields in entries:
        job = fields.get("job") or next(new_jobs)
        own = {name: getattr(job, name) for name in _FROM_THE_JOB} | fields | {"job": job}
        own["external_id"], own["input"] = None, None
        if "job" in fields:
            own |= _later_entry() | fields
        ids.append(pk := own.pop("later_entry_id", job.pk))
        if fields["status"] == EntryStatus.DISPATCHED:
            own |= {"later_entry_id": None if pk == job.pk else pk, "id": None, "key": job.key}
            rows[Run].append(RunFactory.build(state=RunState.COMPLETED, **_only(Run, own)))
            continue
        own |= {"id": pk, "group_id": job.manifest.group_id if job.manifest else 0}
        if fields["status"] == EntryStatus.CANCELLED:
            own.setdefault("withdrawn_at", own["created_at"])
        rows[WaitingEntry].append(WaitingEntry(**_only(WaitingEntry, own)))
    for model, instances in rows.items():
        model.objects.bulk_create(instances)
    return sorted(QueueEntry.objects.filter(AnyOf("pk", ids)), key=lambda entry: entry.pk)


def _only(model, fields):
    names = {name for it in model._meta.concrete_fields for name in (it.name, it.attname)}
    return {name: value for name, value in fields.items() if name in names}


def _later_entry():
    [(pk, now)] = Job.objects.reserve_places(1)
    return {"later_entry_id": pk, "external_id": new_key(), "created_at": now, "run_at": now}


class RunFactory(DjangoModelFactory):
    """Give a job's own fields as `job__input`. With a `job` that has a run, this is a later one."""

    class Meta:
        model = Run

    manifest = None
    train_name = JobFactory.train_name
    state = RunState.IN_PROGRESS
    started_at = factory.LazyFunction(timezone.now)
    ended_at = factory.LazyAttribute(lambda o: None if o.state in ACTIVE else o.started_at)
    job = factory.SubFactory(
        JobFactory,
        manifest=factory.SelfAttribute("..manifest"),
        train_name=factory.SelfAttribute("..train_name"),
    )

    @classmethod
    def _create(cls, model, **fields):
        if QueueEntry.objects.filter(pk=fields["job"].pk).exists():
            fields = _later_entry() | fields
        return super()._create(model, **fields)


class DeadLetterFactory(DjangoModelFactory):
    class Meta:
        model = DeadLetter

    manifest = None
    train_name = JobFactory.train_name
    reason = "TimeoutError: No answer."
    cause = "0123456789ab"
    retries_used = 0
    status = "AWAITING_INTERVENTION"
    resolved_at = factory.LazyAttribute(
        lambda o: None if o.status == "AWAITING_INTERVENTION" else timezone.now()
    )
    run = factory.SubFactory(
        RunFactory,
        state=RunState.FAILED,
        manifest=factory.SelfAttribute("..manifest"),
        train_name=factory.SelfAttribute("..train_name"),
    )


def many(factory_class, count, **fields):
    """Like `create_batch`, in a few statements."""
    if factory_class is ManifestFactory:
        fields.setdefault("group", GroupFactory())
    insert = _insert_entries if factory_class is EntryFactory else _insert
    return insert(factory_class.build_batch(count, **fields))


def _insert(rows):
    for name in ("run", "job") if rows else ():
        if hasattr(rows[0], f"{name}_id") and getattr(rows[0], name):
            _insert([getattr(row, name) for row in rows])
            for row in rows:
                setattr(row, name, getattr(row, name))  # which copies the new id
    return type(rows[0]).objects.bulk_create(rows) if rows else []


def decision(run, question="question", answer="1", *, replayed=False):
    return Checkpoint.objects.create(
        job_id=run.job_id,
        run=run,
        kind="DECISION",
        name=question,
        occurrence=0,
        result=answer,
        replayed=replayed,
        started_at=run.started_at,
        ended_at=run.started_at,
    )
