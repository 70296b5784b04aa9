"""Installs Trax as a user would, into a clean environment outside the checkout."""

import os
import re
import subprocess
import sys
import urllib.parse
import urllib.request

import pytest

from tests.support.postgres import free_port
from tests.support.processes import ROOT, Process, wait_until_serving

UV = os.environ.get("UV", "uv")


def wheel(folder):
    subprocess.run(
        [UV, "build", "--quiet", "--out-dir", folder, ROOT], check=True
    )  # by way of the sdist
    [built] = folder.glob("*.whl")
    return built


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_demo_works(source, tmp_path):
    """Starts the demo, signs in, and fetches the overview and each of its static files."""
    venv = tmp_path / "venv"
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, venv], check=True)
    subprocess.run(
        [UV, "pip", "install", "--quiet", "--python", venv, source(tmp_path)], check=True
    )
    bind = f"127.0.0.1:{free_port()}"
    demo = Process(
        [venv / "bin/trax", "demo", "--bind", bind],
        {"PATH": os.defpath},
        tmp_path,
        tmp_path / "log",
    )
    demo.url = f"http://{bind}"
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())

    try:
        wait_until_serving(demo)
        login = browser.open(demo.url)
        form = {
            "csrfmiddlewaretoken": re.search(r'token" value="(\w+)"', login.read().decode())[1],
            "username": "demo",
            "password": re.search(r"Password: +(\S+)", demo.output)[1],
        }
        overview = browser.open(login.url, urllib.parse.urlencode(form).encode()).read().decode()
        assets = re.findall(r'"(/static/[^"]+)"', overview)

        assert "billing.send_invoice" in overview
        assert any(path.startswith("/static/trax/") for path in assets)
        assert {browser.open(demo.url + path).status for path in assets} == {200}
    finally:
        demo.kill()
