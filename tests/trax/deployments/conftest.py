import shutil
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from django.db import connection

from tests.support.postgres import AS_USER, free_port
from tests.support.processes import until


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or pytest.skip(f"{name} is not installed.")


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture
def script():
    """A console script of this environment, by name."""
    return lambda name: str(Path(sys.executable).with_name(name))


@pytest.fixture
def redis_url(trax):
    port = free_port()
    trax.start("--bind", "127.0.0.1", "--port", port, "--save", "", program=program("redis-server"))
    until(lambda: listens(port))
    return f"redis://127.0.0.1:{port}"


@pytest.fixture
def pooled_url(trax):
    """The test's database through PgBouncer in transaction mode, with few servers."""
    config, port = connection.settings_dict, free_port()
    login = f"user={config['USER']}" + (
        f" password={config['PASSWORD']}" if config["PASSWORD"] else ""
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (ini := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\npooled = host={config['HOST']} port={config['PORT'] or 5432}"
            f" dbname={config['NAME']} {login}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 4\n"
            # Whatever a client leaves on a session is gone by its next transaction.
            "server_reset_query_always = 1\n"
        )
        trax.start(*(["-u", AS_USER["user"]] if AS_USER else []), ini, program=program("pgbouncer"))
        until(lambda: listens(port))
        yield f"postgres://{config['USER']}@127.0.0.1:{port}/pooled"
