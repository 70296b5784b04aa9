from types import SimpleNamespace

import pytest


@pytest.fixture
def round_clock(monkeypatch):
    """Stops the clock by which a node's heads grow stale. Add to `seconds` to move it on."""
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    for module in ("runs.heads", "trax.engine.rounds"):
        monkeypatch.setattr(f"{module}.time", clock)
    return clock
