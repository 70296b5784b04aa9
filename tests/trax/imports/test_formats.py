import json

import pytest

from manifests.models import Manifest
from operations.imports.readers import source
from operations.models import Batch, BulkOperation
from tests.support.interfaces import command
from tests.trax.imports.files import archive, workbook

HEADER = ["ref", "train", "cron", "max_retries", "enabled", "input.n", "input.padding"]
ROWS = [
    ["007", "test.succeeds", "0 2,14 * * *", 3, True, 42, "Café Müller – 5 €"],
    ["b", "test.succeeds", None, 0, False, 7, None],
]
CLEAN = (
    "ref,train,cron,max_retries,enabled,input.n,input.padding\n"
    '007,test.succeeds,"0 2,14 * * *",3,true,42,Café Müller – 5 €\n'
    "b,test.succeeds,,0,false,7,\n"
)
EXPECTED = [("007", "0 2,14 * * *", 3, True, 42, "Café Müller – 5 €"), ("b", "", 0, False, 7, "")]


def separated(separator):
    return CLEAN.replace(",", separator).replace(f"2{separator}14", "2,14")


def imported():
    return [
        (
            m.external_id,
            m.cron,
            m.max_retries,
            m.is_enabled,
            *map(m.stored_input.masked().get, ("n", "padding")),
        )
        for m in Manifest.objects.order_by("pk")
    ]


SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16 with tabs": separated("\t").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons": separated(";"),
    "semicolons, unquoted": separated(";").replace('"', ""),
    "separator line": "sep=;\n" + separated(";"),
    "title and blank rows": "Schedules, March\n\n"
    + CLEAN.replace("\nb", "\n,,,,,,\n\nb")
    + ",,,\n",
    "headings as people write them": CLEAN.replace(
        "ref,train,cron,max_retries,enabled,input.n",
        " Ref , TRAIN,Cron,Max Retries,Enabled,Input.N",
    ),
    "spaces after separators": separated(", "),
    "notes with values": "Exported:,2026-04-03\n" + CLEAN,
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "header repeated": CLEAN.replace("\nb", "\n" + CLEAN.split("\n")[0] + "\nb"),
    "JSON Lines": "\n\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
    "workbook": workbook([HEADER, *ROWS]),
    "workbook with notes and margins": workbook(
        [["Read me", "#N/A"]], [["Schedules"], [], HEADER, *ROWS], at=(3, 2)
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_gives_the_same_manifests(load, form):
    assert load(SAVED[form]).code == 0
    assert imported() == EXPECTED


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ('\n ref , train ,input.padding\n,,\na,test.succeeds,"two\nlines"\n\nb,nothing\n', 7),
        (workbook([["ref", "train"], ["a", "test.succeeds"], [], ["b", "nothing"]], at=(4, 3)), 7),
        ('{"ref": "a", "train": "test.succeeds"}\n\n{"ref": "b",\n', 3),
        ('"ref": "b"}\n{"ref": "a", "train": "test.succeeds"}\n', 1),
        ('{"ref": "a", "train": "test.succeeds"}\n{"": 0, "ref": "b"}', 2),
        ("ref,train,cron\na,test.succeeds,\nb,test.succeeds,0 2,14 * * *\n", 3),
    ],
    ids=["CSV", "XLSX", "JSON Lines", "broken first line", "blank key", "unquoted comma"],
)
def test_a_bad_row_fails_alone_under_its_own_line_number(load, failures, content, line):
    output = load(content)

    assert (output.code, list(failures(output))) == (3, [line])
    assert Manifest.objects.get().external_id == "a"


def test_common_spellings_of_a_boolean_are_read(load):
    cells = ["TRUE", "yes", "0", ""]
    rows = "".join(f"m{n},test.succeeds,{cell}\n" for n, cell in enumerate(cells))

    output = load("ref,train,enabled\n" + rows)

    enabled = Manifest.objects.order_by("pk").values_list("is_enabled", flat=True)
    assert (output.code, list(enabled)) == (0, [True, True, False, True])


def test_a_misspelt_boolean_is_an_error(load, failures):
    output = load("ref,train,enabled\na,test.succeeds,ture\n")

    assert failures(output) == {2: "enabled: Give true or false."}
    assert not Manifest.objects.exists()


def test_an_ambiguous_number_or_date_is_an_error(load, failures):
    output = load(
        "ref;train;max_retries;run_at\n"
        "a;test.succeeds;3.0;\nb;test.succeeds;3.5;\n"
        "c;test.succeeds;1.000;\nd;test.succeeds;;03/04/2026\n"
    )

    assert Manifest.objects.values_list("external_id", "max_retries").get() == ("a", 3)
    reasons = failures(output)
    assert ("whole number" in reasons[3], "thousands" in reasons[4], "ambiguous" in reasons[5]) == (
        True,
    ) * 3


def test_input_columns_take_the_types_of_the_trains_input(load):
    load(
        "ref,train,input.Customer ID,input.is_trial,input.tags,input.address.postcode\n"
        'a,test.signs_in,9007199254740993,no,"[""x""]",01234\n'
    )

    given = Manifest.objects.get().stored_input.masked()
    assert (given["customer_id"], given["is_trial"], given["tags"]) == (2**53 + 1, False, ["x"])
    assert given["address"]["postcode"] == "01234"


REFUSED = {
    "unknown column: “priorty”": "ref,train,priorty\na,test.succeeds,1\n",
    "“train” twice": "ref,train,Train\na,b,c\n",
    "no column “ref”": "train,cron\ntest.succeeds,\n",
    "no header": "a,test.succeeds\n",
    "quotes on line 3": 'ref,train\na,test.succeeds\nb,"test.succeeds\nc,test.succeeds\n',
    "Lines 2 to 5 look like rows": 'ref,train,group\na,t,"x\nb,t,y\nc,t,y\nd,t,z"\ne,t,y\n',
    "Lines 2 to 4 look like rows": 'ref,train,group,cron\na,"t\nb,t\nc,t"\n',
    "JSON array": '[{"ref": "a"}]',
    "Line 2 is longer": "ref\n" + "," * 2**21,
    "XLS workbook": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "not an XLSX": archive(readme="Hello"),
    "not a readable XLSX": workbook([HEADER, *ROWS])[:-300],
    "unpacks to 50 MB": archive(sheet=b"0" * 50_000_000),
    "spans more than": workbook([["ref"]], [["far"]], at=(1_000_000, 16_000)),
    "Lines 2 to 3 have merged": workbook([HEADER, *ROWS], merged="B2:B3"),
    "exactly one sheet": workbook([HEADER, *ROWS], [HEADER, *ROWS]),
    "Line 2 has a cell that holds an error": workbook([["ref", "priority"], ["a", "#N/A"]]),
    "Cell B2 holds a formula": workbook([["ref", "priority"], ["a", "=1+1"]]),
    "over 15 digits": workbook([["ref"], [1234567890123456]]),
    "Line 1 looks like a row": "a,test.succeeds\nref,train\nz,test.succeeds\n",
    "Line 3 is a second header": "ref,priority,max_retries\na,1,2\nref,max_retries,priority\nb,2,1",
    "--encoding": "ref,train,group\na,test.succeeds,Paweł Żak\n".encode("cp1250"),
}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Γιώργος Παπαδόπουλος", "cp1253"),
        ("محمد علي", "cp1256"),
        ("Иван Петров", "koi8-r"),
        ("山田太郎", "cp932"),
        ("王小明", "gb18030"),
        ("김민준", "cp949"),
    ],
)
def test_another_script_is_not_taken_for_windows_1252(load, name, encoding):
    content = f"ref,train,group\na,test.succeeds,{name}\n".encode(encoding)

    assert "--encoding" in load(content).err
    assert not Manifest.objects.exists()

    load(content, "--encoding", encoding)
    assert Manifest.objects.get().group.name == name


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_safely_is_refused_with_the_cause(load, cause):
    output = load(REFUSED[cause])

    assert output.code == 1
    assert cause in output.err
    assert not Manifest.objects.exists()
    assert not BulkOperation.objects.exists()


def test_a_file_with_too_many_rows_is_refused(load, monkeypatch):
    monkeypatch.setattr(source, "MAX_ROWS", 1)

    assert "at most 1 rows" in load(CLEAN).err
    assert not Batch.objects.exists()


def test_a_file_with_too_many_bytes_is_refused(db, tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(200_000_001)

    assert "at most 200 MB" in command("import", "queue", tmp_path / "large", "--yes").err
    assert not Batch.objects.exists()


def test_a_bare_number_is_not_a_date(load, failures):
    output = load(
        "ref,train,input.customer_id,input.renews_on\na,test.signs_in,1,2026-04-03\nb,test.signs_in,1,86400\n"
    )

    assert Manifest.objects.get().stored_input.masked()["renews_on"] == "2026-04-03"
    assert "Give a date" in failures(output)[3]


def test_a_value_that_a_spreadsheet_may_have_changed_is_an_error(load, failures):
    assert "rounded" in failures(load("ref;train\n1,23457E+15;test.succeeds\n"))[2]
