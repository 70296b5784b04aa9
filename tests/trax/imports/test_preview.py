import csv
import io
import json

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile

from manifests.models import Train
from manifests.trains.sync import store_trains
from operations.models import Batch
from tests.support.factories import ManifestFactory, UserFactory
from tests.support.interfaces import Api, command
from tests.trax.console.support import IMPORT, OPERATIONS, Console, links, text, url

MIXED = "ref,train,priority,input.n\nnew,test.succeeds,3,\nsame,,0,\nedited,,5,8\n=bad,nothing,,\n"


@pytest.fixture(autouse=True)
def stored(db):
    ManifestFactory(external_id="same")
    ManifestFactory(external_id="edited", input='{"n": 1, "folder": "", "padding": ""}')


@pytest.fixture
def operator():
    return Console(UserFactory(role="Operators"))


def upload(console, content):
    file = SimpleUploadedFile("rows.csv", content.encode())
    return console.submit(url(IMPORT), target="manifests", file=file)


def plan_over_http(api, content):
    file = SimpleUploadedFile("rows.csv", content.encode())
    plan = api.http.post("/v1/manifests/import?dry_run=true", {"file": file}).json()
    return f"/v1/operations/{plan['id']}/rows"


def listed(output, *options):
    out = command("bulk", "rows", output.json["id"], *options).out
    return list(csv.reader(io.StringIO(out)))[1:]


def downloaded(response):
    return b"".join(response.streaming_content).decode("utf-8-sig")


def test_a_change_is_listed_with_each_fields_old_and_new_value(load):
    assert listed(load(MIXED, "--dry-run"), "--only", "changed") == [
        ["4", "edited", "changed", "priority", "0", "5", "", ""],
        ["4", "edited", "changed", "input.n", "1", "8", "", ""],
    ]


def test_a_finished_import_keeps_each_rows_result(load):
    plan = load(MIXED, "--dry-run")
    load("ref,priority\nedited,9\n")
    command("bulk", "confirm", plan.json["id"])

    results = {line[0]: (line[2], line[6], line[7][:19]) for line in listed(plan)}

    assert results == {
        "2": ("created", "done", ""),
        "3": ("unchanged", "done", ""),
        "4": ("changed", "failed", "It has been changed"),
        "5": ("invalid", "failed", "train: No such trai"),
    }


def test_the_rows_of_a_stopped_import_are_untouched(load):
    output = load(MIXED, "--detach")
    command("bulk", "stop", output.json["id"])

    assert {line[6] for line in listed(output)} == {"untouched"}


def test_the_command_shows_a_sample_and_how_to_get_the_rest(load):
    output = load(MIXED, "--dry-run")

    shown = " ".join(output.err.split())
    assert "4 edited changed priority 0 5" in shown
    assert "5 =bad train: No such train" in shown
    assert f"bulk rows {output.json['id']}" in shown


def test_every_invalid_line_is_listed_across_batches(api):
    rows = "".join(f"r{n},{'nothing' if n % 2 else 'test.succeeds'}\n" for n in range(1_300))
    path = plan_over_http(api, f"ref,train\n{rows}")

    first = api.http.get(path, {"only": "invalid"}).json()
    second = api.http.get(path, {"only": "invalid", "after": first["next"]}).json()

    assert [row["line"] for row in first["rows"] + second["rows"]] == list(range(3, 1_302, 2))
    assert second["next"] is None


def test_the_api_gives_each_change(api):
    [row] = api.http.get(plan_over_http(api, MIXED), {"only": "changed"}).json()["rows"]

    assert row["changes"][0] == {"field": "priority", "before": "0", "after": "5"}


def test_a_cursor_past_the_end_gives_no_rows(api):
    page = api.http.get(plan_over_http(api, MIXED), {"after": 10**30}).json()

    assert page == {"rows": [], "next": None}


def test_another_users_plan_has_no_rows_to_read(api):
    other = Api(UserFactory(role="Operators"))

    assert other.http.get(plan_over_http(api, MIXED)).status_code == 404


def test_a_restricted_parent_is_not_named(api):
    store_trains()
    Train.objects.get(name="test.fails").restricted_to.add(Group.objects.create(name="Pay"))
    parent = ManifestFactory(external_id="payroll", train_name="test.fails")
    ManifestFactory(external_id="child", depends_on=parent, schedule_type="DEPENDENT")

    [row] = api.http.get(plan_over_http(api, "ref,depends_on\nchild,same\n")).json()["rows"]

    assert row["changes"] == [{"field": "depends_on", "before": "(restricted)", "after": "same"}]


def test_whoever_has_lost_access_no_longer_sees_a_rows_values(api):
    store_trains()
    ManifestFactory(external_id="payroll", train_name="test.fails")
    ManifestFactory(external_id="open")
    rows = plan_over_http(api, "ref,priority\npayroll,7\nopen,7\n")

    Train.objects.get(name="test.fails").restricted_to.add(Group.objects.create(name="Pay"))

    shown = [(row["planned"], len(row["changes"])) for row in api.http.get(rows).json()["rows"]]
    assert shown == [("changed", 0), ("changed", 1)]


@pytest.mark.parametrize("target", ["manifests", "queue"])
def test_no_secret_is_shown(load, target):
    row = "ref,train,input.customer_id,input.password\nin,test.signs_in,1,{}\n"
    outputs = [load(row.format(secret), target=target) for secret in ("hunter22", "hunter33")]
    console = Console(UserFactory(is_superuser=True))

    shown = [each.err + str(listed(each)) for each in outputs]
    shown += [console.get(url(OPERATIONS, "rows", each.json["id"])).text for each in outputs]

    assert all("test.signs_in" in page for page in shown[::2])
    assert "hunter" not in "".join(shown)


def test_a_changed_secret_is_listed_as_changed(load):
    load("ref,train,input.customer_id,input.password\nin,test.signs_in,1,hunter22\n")

    [line] = listed(load("ref,input.password\nin,hunter33\n"))

    assert line[3:6] == ["secrets in input", "**********", "**********"]


def test_the_plans_page_shows_changes_and_how_the_file_was_read(operator):
    shown = text(upload(operator, MIXED))

    assert "4 edited Changed priority 0 5 input.n 1 8" in shown
    assert "Columns: ref, train, priority, input.n." in shown


def test_the_console_pages_the_rows_of_one_sort(operator):
    rows = "".join(f"r{n},nothing\n" for n in range(150))
    plan = upload(operator, f"ref,train\nfine,test.succeeds\n{rows}").context["row"]
    path = url(OPERATIONS, "rows", plan)

    first = operator.get(path, {"only": "invalid"})
    second = operator.get(path + first.context["next_url"])

    lines = [row.line for page in (first, second) for row in page.context["rows"]]
    assert lines == list(range(3, 153))


def test_a_finished_import_links_to_its_rows(operator):
    operation = operator.confirm(upload(operator, MIXED))

    page = operator.get(url(OPERATIONS, "change", operation))

    assert url(OPERATIONS, "rows", operation) in links(page)


def test_the_download_starts_no_formula(operator):
    plan = upload(operator, MIXED).context["row"]

    lines = downloaded(operator.get(url(OPERATIONS, "rows_download", plan, only="invalid")))

    assert lines.splitlines()[1].startswith("5,'=bad,invalid")


def test_markup_in_a_row_stays_text(operator):
    plan = upload(operator, "ref,train,group\n<b>x</b>,test.succeeds,<b>y</b>\n").context["row"]

    assert "<b>" not in operator.get(url(OPERATIONS, "rows", plan)).text


def test_an_import_from_0_1_says_that_it_has_no_list(load):
    output = load("ref,priority\nsame,1\n")
    Batch.objects.update(payloads=json.dumps([{"ref": "same", "priority": 1}]))

    assert "earlier version" in command("bulk", "rows", output.json["id"]).err


def test_only_an_import_has_rows():
    disabled = command("bulk", "disable", "--all", "--yes", "--json")

    assert "Only an import" in command("bulk", "rows", disabled.json["id"]).err


def test_the_console_names_a_failed_rows_ref_and_the_forms_field(operator):
    plan = upload(operator, "ref,train,run_at\nlate-7,test.succeeds,2090-01-03 09:00\n")
    operation = operator.confirm(plan)

    pages = [operator.get(url(OPERATIONS, view, operation)) for view in ("change", "failures")]

    for page in (plan, *pages):
        assert "2 late-7 run_at: The time has no offset" in text(page)
        assert ("“Time zone”" in text(page), "--timezone" in text(page)) == (True, False)


def test_the_consoles_refusal_names_the_forms_field(operator):
    shown = text(upload(operator, "ref,priorty\na,1\n"))

    assert ("the option “Skip columns”" in shown, "--skip" in shown) == (True, False)


def test_the_list_of_failures_has_each_ref_across_batches(load):
    rows = "".join(f"r{n},{'test.succeeds' if n % 500 else 'nothing'}\n\n" for n in range(1_501))
    output = load(f"ref,train\n{rows}")

    failed = csv.DictReader(io.StringIO(command("bulk", "failures", output.json["id"]).out))

    assert [(row["line"], row["ref"]) for row in failed] == [
        (str(2 + 2 * n), f"r{n}") for n in (0, 500, 1_000, 1_500)
    ]
