"""The backups that the site makes of itself."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from pbbl.leagues import clock
from pbbl.ops.backups.writing import back_up

DAILY = "daily"
BEFORE_MIGRATING = "before-migrating"
BEFORE_RESTORING = "before-restoring"
A_DAY = timedelta(days=1)
_OTHERS_KEPT = 5
_LONGEST_BACKUP = timedelta(hours=6)


@dataclass(frozen=True)
class Kept:
    path: Path
    made_at: datetime
    size: int

    def is_newer_than(self, age: timedelta) -> bool:
        return self.made_at > timezone.now() - age and not clock.is_ahead(self.made_at)


def kept(kind: str = "*") -> list[Kept]:
    """Returns the automatic backups, newest first.

    Those dated in the future come last, or they would push out new ones.
    """
    files = ((path, path.stat()) for path in settings.BACKUP_DIR.glob(f"{kind}-*.zip"))
    found = (Kept(path, datetime.fromtimestamp(f.st_mtime, UTC), f.st_size) for path, f in files)
    return sorted(found, key=_newness, reverse=True)


def _newness(backup: Kept) -> tuple[bool, datetime]:
    return not clock.is_ahead(backup.made_at), backup.made_at


def keep_one(kind: str) -> Path:
    settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
    path: Path = settings.BACKUP_DIR / f"{kind}-{timezone.now().astimezone(UTC):%Y%m%d-%H%M%S}.zip"
    _remove_unfinished()
    back_up(path)
    for old in kept(kind)[settings.BACKUPS_KEPT if kind == DAILY else _OTHERS_KEPT :]:
        old.path.unlink(missing_ok=True)
    return path


def _remove_unfinished() -> None:
    """Deletes the copies of the database that killed backups have left behind."""
    for folder in settings.BACKUP_DIR.glob(".unfinished-*"):
        with suppress(FileNotFoundError):
            touched_at = datetime.fromtimestamp(folder.stat().st_mtime, UTC)
            if abs(timezone.now() - touched_at) > _LONGEST_BACKUP:
                shutil.rmtree(folder, ignore_errors=True)


def daily_one_is_due() -> bool:
    newest = next(iter(kept(DAILY)), None)
    return settings.BACKUPS_KEPT > 0 and not (newest and newest.is_newer_than(A_DAY))


def holds_a_site() -> bool:
    """Whether the database has an account. It uses no model, as those may be ahead of it."""
    if "accounts_user" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM accounts_user LIMIT 1")
        return cursor.fetchone() is not None
