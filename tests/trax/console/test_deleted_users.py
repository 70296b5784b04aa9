import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from operations.models import AuditEntry, BulkOperation, QuotaUsage
from tests.support import bulk
from tests.support.batches import HttpBatches, job
from tests.support.factories import ManifestFactory, UserFactory
from tests.support.interfaces import Api, run_operations
from tests.trax.console.support import AUDIT, OPERATIONS, QUOTA, Console, row_url, text, url


@pytest.fixture
def ada(db):
    return UserFactory(username="ada.l", role="Operators")


@pytest.fixture
def operation(ada):
    """Confirmed by Ada in the console, with no batch applied."""
    ManifestFactory()
    plan = bulk.plan(Api(ada), "DISABLE", bulk.MANIFESTS)["id"]
    Console(ada).post(url(OPERATIONS, "confirm", plan))
    return BulkOperation.objects.running().get()


@pytest.fixture
def id_reuser(ada, operation):
    """A new user, with the id that Ada had."""
    pk = ada.pk
    ada.delete()
    return UserFactory(pk=pk, username="newcomer", role="Operators")


@pytest.mark.parametrize("stored_name", ["ada.l", "an earlier name", None])
def test_a_deleted_users_name_stays_on_every_page(ada, operation, administrator, stored_name):
    run_operations()
    for model in (AuditEntry, BulkOperation):
        model.objects.update(username=stored_name)
    pages = [
        url(AUDIT),
        url(OPERATIONS),
        row_url(operation),
        *map(row_url, AuditEntry.objects.all()),
    ]

    User.objects.filter(pk=ada.pk).delete()

    shown = "ada.l ("
    assert [page for page in pages if shown not in text(administrator.get(page))] == []


def test_a_deleted_users_operation_is_audited_under_their_name(ada, operation):
    ada.delete()

    run_operations()

    assert AuditEntry.objects.get(name="bulkOperation").get_username() == "ada.l"


def test_a_pause_still_names_its_deleted_user(ada, operation, administrator):
    bulk.accepted(bulk.control(Api(ada), "pause", {"id": str(operation.pk)}))

    ada.delete()

    assert "Paused by ada.l" in text(administrator.get(row_url(operation)))


def test_deleting_users_does_not_lower_the_count_of_batch_items(api, administrator):
    for ref in "ab":
        user = UserFactory(role="Operators")
        HttpBatches(Api(user)).queue([job(ref)])
        administrator.submit(reverse("admin:auth_user_delete", args=[user.pk]), post="yes")

    assert QuotaUsage.objects.filter(user=None).count() == 2
    assert 'trax_batch_items_total{status="201"} 2.0' in api.http.get("/metrics").text


def test_the_quota_list_names_a_deleted_user(ada, viewer):
    HttpBatches(Api(ada)).queue([job("a")])

    ada.delete()

    assert "ada.l (deleted) 1" in text(viewer.get(url(QUOTA)))


def test_a_reused_user_id_starts_with_a_full_quota(ada, settings):
    settings.TRAX_ITEMS_PER_MINUTE, pk = 1, ada.pk
    HttpBatches(Api(ada)).queue([job("a")])
    ada.delete()

    HttpBatches(Api(UserFactory(pk=pk, role="Operators"))).queue([job("b")])

    assert QuotaUsage.objects.get(user=pk).total == 1


def test_a_reused_user_id_does_not_inherit_audit_entries(id_reuser, administrator):
    assert "newcomer" not in text(administrator.get(url(AUDIT))).split()


def test_resuming_takes_over_from_a_user_whose_id_was_reused(id_reuser, operation, api):
    for verb in ("pause", "resume"):
        bulk.accepted(bulk.control(api, verb, {"id": str(operation.pk)}))

    operation.refresh_from_db()
    assert (operation.current_actor().user, operation.username) == (api.user, "ada.l")


def test_an_operation_does_not_continue_under_a_reused_user_id(id_reuser, operation):
    run_operations()

    operation.refresh_from_db()
    assert (operation.status, operation.done) == ("FAILED", 0)
