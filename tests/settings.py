import atexit
import os
import shutil
import tempfile

# A file, not memory, so that threads and child processes can share the test database.
os.environ["TRAX_HOME"] = scratch = tempfile.mkdtemp(prefix="trax-tests-")
os.environ["SECRET_KEY"] = "for tests, and for the servers that they start"
atexit.register(shutil.rmtree, scratch, ignore_errors=True)

from trax.settings import *  # noqa: E402, F403
from trax.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": f"{scratch}/test.sqlite3"}
TRAX_TRAINS = ["tests.support.trains"]
TRAX_MIGRATES_ITSELF = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would first list every static file
