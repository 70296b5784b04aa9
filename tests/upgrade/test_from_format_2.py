"""Work that 0.2.0 left in its database carries on under the current code.

`scenario_2.py` and `scenario.py` show how each row that is named here came about. These tests use
only public interfaces, so they must keep passing however the tables change.
"""

import pytest

from tests.upgrade import questions

pytestmark = [pytest.mark.usefixtures("upgrade", "db"), pytest.mark.slow]

FORMAT = 2


def test_the_dump_has_rows_in_every_table_of_trax(upgrade):
    own = {table: rows for table, rows in upgrade.before.items() if table.startswith("trax_")}

    assert own
    assert [table for table, rows in own.items() if not rows] == []


@pytest.mark.parametrize("name", questions.QUESTIONS)
def test_every_row_survives(api, upgrade, name):
    def ids(rows):
        return [row.get("id") or row["fullName"] for row in rows]

    assert ids(questions.QUESTIONS[name](api)) == ids(upgrade.answers[name]) != []
