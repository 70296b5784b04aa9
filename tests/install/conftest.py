"""Installs Trax as a user would, into clean environments outside the checkout."""

import os
import subprocess
import sys

import pytest

from tests.support.processes import ROOT, TIMEOUT
from tests.test_docs import blocks

UV = os.environ.get("UV", "uv")
README_SETTINGS = blocks(ROOT / "README.md", "python")[0]


def uv(command, *arguments):
    subprocess.run([UV, "--quiet", *command.split(), *arguments], check=True)


class Project:
    """A folder with a virtual environment in it."""

    def __init__(self, folder, *packages):
        self.folder, self.venv = folder, folder / ".venv"
        uv("venv", "--python", sys.executable, self.venv)
        self.install(*packages)

    def install(self, *packages):
        uv("pip install", "--python", self.venv, "--reinstall-package", "trax", *packages)

    def start(self, settings=""):
        """Make a new Django project here, with the README's settings and then these."""
        self.run("django-admin", "startproject", "mysite", ".")
        self.add_settings(README_SETTINGS + settings)
        return self

    def add_settings(self, text, path="mysite/settings.py"):
        with (self.folder / path).open("a") as settings:
            settings.write(text)

    def attempt(self, program, *arguments, **env):
        return subprocess.run(
            [self.venv / "bin" / program, *arguments],
            cwd=self.folder,
            env={"PATH": os.defpath, **env},
            capture_output=True,
            text=True,
            timeout=TIMEOUT,
        )

    def run(self, program, *arguments, **env):
        finished = self.attempt(program, *arguments, **env)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout.strip()

    def manage(self, *arguments):
        return self.run("python", "manage.py", *arguments)

    def shell(self, code):
        return self.manage("shell", "-v0", "-c", code)

    def has_module(self, name):
        return self.attempt("python", "-c", f"import {name}").returncode == 0


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from the sdist, as a release is."""
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--out-dir", folder, ROOT)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture
def new_project(tmp_path):
    return lambda *packages: Project(tmp_path, *packages)
