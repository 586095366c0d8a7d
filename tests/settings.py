"""The product's settings, cut off from any real site that this shell points at."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="pbbl-test-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
for _name in ("REDIS_URL", "PBBL_DEMO", "PBBL_URL", "PBBL_HOSTS", "PBBL_DEBUG", "PBBL_MAIL_URL"):
    os.environ.pop(_name, None)
os.environ["PBBL_DATA_DIR"] = _scratch
os.environ["DATABASE_URL"] = os.environ.get("PBBL_TEST_DATABASE_URL", "")

from pbbl.settings import *  # noqa: E402, F403
from pbbl.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: threads that share one in-memory database do not race.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}

BACKUPS_KEPT = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or each test client would index the static files again.
DISCORD_ORIGIN = ""  # A test that posts must point it at its own mock.
