"""The backups that the site makes of itself."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from pbbl.ops.backups.writing import back_up

DAILY, BEFORE_MIGRATING, BEFORE_RESTORING = "daily", "before-migrating", "before-restoring"
A_DAY = timedelta(days=1)
_OTHERS_KEPT = 5


@dataclass(frozen=True)
class Kept:
    path: Path
    made_at: datetime
    size: int


def kept(kind: str = "*") -> list[Kept]:
    """The newest first."""
    files = ((path, path.stat()) for path in settings.BACKUP_DIR.glob(f"{kind}-*.zip"))
    found = (Kept(path, datetime.fromtimestamp(f.st_mtime, UTC), f.st_size) for path, f in files)
    return sorted(found, key=lambda each: each.made_at, reverse=True)


def keep_one(kind: str) -> Path:
    settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
    path: Path = settings.BACKUP_DIR / f"{kind}-{timezone.now().astimezone(UTC):%Y%m%d-%H%M%S}.zip"
    back_up(path)
    for old in kept(kind)[settings.BACKUPS_KEPT if kind == DAILY else _OTHERS_KEPT :]:
        old.path.unlink(missing_ok=True)
    return path


def daily_one_is_due() -> bool:
    newest = next(iter(kept(DAILY)), None)
    return settings.BACKUPS_KEPT > 0 and (not newest or newest.made_at <= timezone.now() - A_DAY)


def holds_a_site() -> bool:
    """Asked without the models, which may be ahead of the database."""
    if "accounts_user" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM accounts_user LIMIT 1")
        return cursor.fetchone() is not None
