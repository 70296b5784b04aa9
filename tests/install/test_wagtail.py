"""A new Wagtail site, with nothing added but the settings in the README."""

from tests.install.conftest import README_SETTINGS

SAVE = """
from home.models import HomePage
HomePage.objects.get().add_child(instance=HomePage(title="Marmalade")).save_revision().publish()
"""
SEARCH = (
    "from wagtail.models import Page; print([it.title for it in Page.objects.search('marmalade')])"
)
JOBS = """
from runs.models import QueueEntry
tasks = QueueEntry.objects.filter(manifest=None).values_list("train_name", "run__state")
print(sorted({f"{name.rpartition('.')[2]} {state}" for name, state in tasks}))
"""


def test_wagtails_own_tasks_run_on_trax(new_project, wheel):
    site = new_project(wheel, "wagtail")
    site.run("wagtail", "start", "mysite", ".")
    site.add_settings(README_SETTINGS, "mysite/settings/base.py")
    site.manage("migrate")
    site.shell(SAVE)
    assert site.shell(SEARCH) == "[]"

    site.manage("trax", "work", "--drain")

    assert site.shell(SEARCH) == "['Marmalade']"
    assert site.shell(JOBS) == str(
        ["insert_or_update_object_task COMPLETED", "update_reference_index_task COMPLETED"]
    )
