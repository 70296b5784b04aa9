"""Each way to install Trax gives a console with its templates, styles and scripts."""

import os
import re
import urllib.parse
import urllib.request
from contextlib import contextmanager, suppress

import pytest

from tests.install.conftest import Project, uv
from tests.support.postgres import free_port
from tests.support.processes import ROOT, Process, until

ADD_USER = """
from django.contrib.auth.models import User
User.objects.create_superuser("ada", password="secret")
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, wheel):
    """One migrated project, in which each test installs Trax again in its own way."""
    project = Project(tmp_path_factory.mktemp("site"), wheel).start()
    project.manage("migrate")
    project.shell(ADD_USER)
    return project


@contextmanager
def serving(project, folder, program, *arguments):
    """Yields the process, once it answers. Its address is added to the arguments."""
    bind = f"127.0.0.1:{free_port()}"
    command = [project.venv / "bin" / program, *arguments, bind]
    server = Process(command, {"PATH": os.defpath}, folder, folder / "log")
    server.url = f"http://{bind}"

    def answers():
        assert server.popen.poll() is None, server.output
        with suppress(OSError), urllib.request.urlopen(f"{server.url}/admin/login/"):
            return True

    try:
        until(answers)
        yield server
    finally:
        server.kill()


def overview_and_assets(server, username, password):
    """Sign in, and return the overview with the content of each static file that it names."""
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
    login = browser.open(f"{server.url}/admin/trax/overview/")
    token = re.search(r'token" value="(\w+)"', login.read().decode())[1]
    form = {"csrfmiddlewaretoken": token, "username": username, "password": password}
    page = browser.open(login.url, urllib.parse.urlencode(form).encode()).read().decode()
    paths = re.findall(r'"/(static/[^"]+)"', page)
    return page, {path: browser.open(f"{server.url}/{path}").read() for path in paths}


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("way", ["wheel", "wheel from the sdist", "git URL", "editable"])
def test_a_host_project_serves_the_console(site, wheel, way, tmp_path):
    if way == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
    sources = {
        "wheel": tmp_path.glob("*.whl"),
        "wheel from the sdist": [wheel],
        "git URL": [f"git+{ROOT.as_uri()}"],
        "editable": ["--editable", ROOT],
    }
    site.install(*sources[way])

    with serving(site, site.folder, "python", "manage.py", "runserver", "--noreload") as server:
        page, assets = overview_and_assets(server, "ada", "secret")

    assert "Dead letters" in page
    for path in ("static/trax/layout.css", "static/trax/console.js"):
        assert assets[path] == (ROOT / path).read_bytes()
    [packages] = site.venv.glob("lib/*/site-packages")
    package = ROOT / "trax" if way == "editable" else packages / "trax"
    assert site.run("python", "-c", "import trax; print(*trax.__path__)") == str(package)
    for name in ("static", "templates"):
        assert files_in(package / name) == files_in(ROOT / name)
        assert not (packages / name).exists()


def test_the_installed_demo_works_with_no_driver(site, wheel, tmp_path):
    site.install(wheel)

    with serving(site, tmp_path, "trax", "demo", "--bind") as demo:
        password = re.search(r"Password: +(\S+)", demo.output)[1]
        page, assets = overview_and_assets(demo, "demo", password)

    assert "billing.send_invoice" in page
    assert "static/trax/console.js" in assets
    assert not site.has_module("psycopg")
    assert not site.has_module("psycopg2")
