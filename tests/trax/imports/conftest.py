import pytest

from operations.models import BulkFailure
from tests.support.interfaces import command


@pytest.fixture
def load(db, tmp_path):
    """Runs `trax import` on some text or bytes."""

    def run(content, *options, target="manifests"):
        path = tmp_path / "upload"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return command("import", target, path, "--yes", "--json", *options)

    return run


@pytest.fixture
def failures():
    """The reasons of an import's failures, by line."""
    return lambda output: dict(
        BulkFailure.objects.filter(operation=output.json["id"]).values_list("number", "reason")
    )
