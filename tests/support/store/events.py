"""What the tasks did, in files that any process can read."""

import json
import os
from pathlib import Path


def note(topic, value, folder=None):
    with Path(folder or os.environ["STORE_EVENTS"], topic).open("a") as file:
        file.write(f"{json.dumps(value, default=repr)}\n")


def noted(topic, folder=None):
    file = Path(folder or os.environ["STORE_EVENTS"], topic)
    return list(map(json.loads, file.read_text().splitlines())) if file.exists() else []
