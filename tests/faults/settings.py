"""For the nodes of these tests. The environment turns on faults of the whole process."""

import os
import resource
import threading
from datetime import UTC, datetime, timedelta

from trax.settings import *  # noqa: F403
from trax.settings import DATABASES


class ThreadName:
    """The driver turns this into text as it connects, which tells the proxy who is calling."""

    def __str__(self):
        name = threading.current_thread().name
        is_gunicorns = name.startswith("ThreadPoolExecutor")
        return f"{os.environ.get('TRAX_NODE')}/{'request' if is_gunicorns else name}"


TASKS = {"default": {"BACKEND": "trax.tasks.Backend"}}
if os.environ.get("WITH_CELERY"):
    TRAX_CELERY_APP = "tests.faults.canvas.app"
    TRAX_CELERY_TASKS = {"soak.celery.second": {"isolate": True}}
if "postgresql" in DATABASES["default"]["ENGINE"]:
    # These replace Trax's own options, since a host project need not set any timeout.
    DATABASES["default"]["OPTIONS"] = {
        "application_name": ThreadName(),
        "sslmode": "disable",
        "gssencmode": "disable",
    }
if descriptors := int(os.environ.get("MOST_DESCRIPTORS", "0")):
    resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, descriptors))
if seconds := int(os.environ.get("CLOCK_IS_SLOW_BY", "0")):
    import time_machine

    time_machine.travel(datetime.now(UTC) - timedelta(seconds=seconds)).start()
