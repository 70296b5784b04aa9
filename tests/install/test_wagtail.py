"""A new Wagtail site, with nothing added but the settings in the README."""

import os
import subprocess
import sys

from tests.install.test_install import UV, wheel
from tests.support.processes import ROOT
from tests.test_docs import blocks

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


def test_wagtails_own_tasks_run_on_trax(tmp_path):
    venv, site = tmp_path / "venv", tmp_path / "mysite"
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, venv], check=True)
    subprocess.run(
        [UV, "pip", "install", "--quiet", "--python", venv, wheel(tmp_path), "wagtail"], check=True
    )

    def run(program, *arguments, cwd=site):
        finished = subprocess.run(
            [venv / "bin" / program, *arguments],
            cwd=cwd,
            env={"PATH": os.defpath},
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    def shell(code):
        return run("python", "manage.py", "shell", "-v0", "-c", code).strip()

    run("wagtail", "start", "mysite", cwd=tmp_path)
    with (site / "mysite/settings/base.py").open("a") as settings:
        settings.write(blocks(ROOT / "README.md", "python")[0])
    run("python", "manage.py", "migrate")
    shell(SAVE)
    assert shell(SEARCH) == "[]"

    run("python", "manage.py", "trax", "work", "--drain")

    assert shell(SEARCH) == "['Marmalade']"
    assert shell(JOBS) == str(
        ["insert_or_update_object_task COMPLETED", "update_reference_index_task COMPLETED"]
    )
