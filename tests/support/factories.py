import factory
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group, Permission
from django.utils import timezone
from factory.django import DjangoModelFactory

from deadletters.models import DeadLetter
from manifests.models import DEFAULT_GROUP, Manifest, ManifestGroup
from runs.models import ACTIVE, EntryStatus, Lane, QueueEntry, Run, RunState

INPUT = '{"n": 0, "folder": "", "padding": ""}'
PASSWORD = "correct horse battery"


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


class EntryFactory(DjangoModelFactory):
    class Meta:
        model = QueueEntry

    manifest = None
    train_name = factory.LazyAttribute(
        lambda o: o.manifest.train_name if o.manifest else "test.succeeds"
    )
    input = INPUT
    priority = 0
    max_retries = 0
    status = EntryStatus.QUEUED
    created_at = factory.LazyFunction(timezone.now)
    run_at = factory.SelfAttribute("created_at")
    left_queue_at = factory.LazyAttribute(
        lambda o: None if o.status == EntryStatus.QUEUED else o.created_at
    )
    lane = factory.LazyAttribute(
        lambda o: str(Lane(o.manifest.group_id if o.manifest else 0, o.priority, o.train_name))
    )


class RunFactory(DjangoModelFactory):
    class Meta:
        model = Run

    manifest = None
    train_name = EntryFactory.train_name
    state = RunState.IN_PROGRESS
    started_at = factory.LazyFunction(timezone.now)
    ended_at = factory.LazyAttribute(lambda o: None if o.state in ACTIVE else o.started_at)
    entry = factory.SubFactory(
        EntryFactory,
        status=EntryStatus.DISPATCHED,
        manifest=factory.SelfAttribute("..manifest"),
        train_name=factory.SelfAttribute("..train_name"),
    )


class DeadLetterFactory(DjangoModelFactory):
    class Meta:
        model = DeadLetter

    manifest = None
    train_name = EntryFactory.train_name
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
    return _insert(factory_class.build_batch(count, **fields))


def _insert(rows):
    for name in ("run", "entry") if rows else ():
        if hasattr(rows[0], f"{name}_id") and getattr(rows[0], name):
            _insert([getattr(row, name) for row in rows])
            for row in rows:
                setattr(row, name, getattr(row, name))  # which copies the new id
    return type(rows[0]).objects.bulk_create(rows) if rows else []
