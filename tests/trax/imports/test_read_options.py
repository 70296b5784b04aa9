"""The options for reading a file, and what the plan says that it read, in each interface."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from manifests.models import Manifest
from tests.support.factories import UserFactory
from tests.trax.console.support import IMPORT, Console, text, url
from tests.trax.imports.files import workbook

POLISH = "ref,train,run_at,Remarks\nPaweł Żak,test.succeeds,2030-01-03 09:00,ok\n".encode("cp1250")
OPTIONS = {"encoding": "windows-1250", "timezone": "Europe/Warsaw", "skip_columns": "remarks"}
SAID = (
    "Read as CSV in windows-1250. Columns: ref, train, run_at. Skipped: remarks. "
    "Times with no offset are in Europe/Warsaw."
)


def upload(api, **query):
    file = SimpleUploadedFile("rows.csv", POLISH)
    return api.http.post("/v1/manifests/import", {"file": file}, query_params=query)


def test_the_command_takes_the_options(load):
    output = load(POLISH, *(f"--{k.replace('_', '-')}={v}" for k, v in OPTIONS.items()))

    manifest = Manifest.objects.get()
    assert (manifest.external_id, manifest.run_at.hour) == ("Paweł Żak", 8)
    assert SAID in output.err


def test_the_console_takes_the_options(db):
    console, file = Console(UserFactory(role="Operators")), SimpleUploadedFile("rows.csv", POLISH)

    page = console.submit(url(IMPORT), target="manifests", file=file, **OPTIONS)
    console.confirm(page)

    assert SAID in text(page)
    assert Manifest.objects.get().external_id == "Paweł Żak"


def test_the_upload_takes_the_options(api):
    assert upload(api, **OPTIONS).json()["reading"] == {
        "format": "CSV",
        "encoding": "windows-1250",
        "timezone": "Europe/Warsaw",
        "columns": ["ref", "train", "run_at"],
        "skipped_columns": ["remarks"],
        "ignored_columns": [],
        "hidden_rows": 0,
    }


def test_the_upload_refuses_an_unknown_encoding(api):
    response = upload(api, encoding="klingon")

    assert (response.status_code, "no such encoding" in response.json()["title"]) == (400, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--encoding=klingon", "no such encoding"),
        ("--encoding=base64", "no such encoding"),
        ("--encoding=utf-8", "not text in utf-8"),
        ("--encoding=utf-16", "not text in utf-16"),
        ("--timezone=Mars", "no such time zone"),
        ("--encoding=cp1250 --skip-columns=Remarks,verison", "no column “verison” to skip"),
        ("--timezone=UTC", "as --encoding"),
    ],
)
def test_an_option_that_does_not_fit_is_refused_with_the_cause(load, options, cause):
    output = load(POLISH, *options.split())

    assert (output.code, cause in output.err) == (1, True)


@pytest.mark.parametrize(
    "content",
    [
        'ref,train,"Notes, old",priority\na,test.succeeds,x,9\n,,only a note,\n',
        json.dumps({"ref": "a", "train": "test.succeeds", "Notes, old": "x", "priority": 9}),
        workbook([["ref", "train", "Notes, old", "priority"], ["a", "test.succeeds", "#N/A", 9]]),
    ],
    ids=["CSV", "JSON Lines", "XLSX"],
)
def test_a_skipped_column_is_ignored_whether_or_not_it_is_known(load, content):
    assert load(content, "--skip-columns", '"Notes, old", priority').code == 0
    assert Manifest.objects.get().priority == 0


def test_the_plan_counts_the_hidden_rows_that_it_imports(load):
    rows = [["ref", "train"], *([ref, "test.succeeds"] for ref in "abc")]

    output = load(workbook(rows, hidden=(3, 4, 9)))

    assert "It includes 2 hidden rows." in output.err
    assert Manifest.objects.count() == 3
