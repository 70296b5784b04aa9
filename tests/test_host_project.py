import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--nomigrations", "-k", "refund"],
        ["--ds", "shop.settings_with_several_databases", "several_databases"],
        ["--ds", "shop.settings_with_celery", "celery_tasks"],
    ],
)
def test_the_tests_of_the_host_project_pass(arguments):
    env = {
        name: value
        for name, value in os.environ.items()
        if name != "DJANGO_SETTINGS_MODULE" and not name.startswith("PYTEST_")
    }
    finished = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments],
        cwd=Path(__file__).with_name("host"),
        env=env,
        capture_output=True,
        text=True,
    )

    assert finished.returncode == 0, finished.stdout
