"""Copying a running site into one file."""

import hashlib
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.core.management import CommandError
from django.db import connection, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from pbbl.ops.backups import archive, sequences


def back_up(path: Path) -> None:
    """Writes a backup. The file appears whole or not at all, and only its owner can read it."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as folder:
        draft = Path(folder) / "backup.zip"
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as file:
            _Writer(file).write_the_site(Path(folder))
        draft.replace(path)


class _Writer:
    def __init__(self, file: ZipFile) -> None:
        self.file = file
        self.sha256: dict[str, str] = {}

    def write_the_site(self, scratch: Path) -> None:
        # Before and after, so that a crest replaced at that very moment is there either way.
        self._add_uploads()
        with _snapshot(scratch) as frozen:
            migrations = _applied_migrations(frozen)
            self._add_uploads()
            tables = {
                table: self._add_table(frozen, model)
                for table, model in sorted(archive.models_as_of(migrations).items())
            }
        now = timezone.now().isoformat(timespec="seconds")
        manifest = archive.Manifest(
            format=archive.FORMAT,
            made_at=now,
            migrations=migrations,
            tables=tables,
            sha256=self.sha256,
        )
        self.file.writestr(archive.MANIFEST, msgspec.json.encode(manifest))

    def _add(self, name: str, chunks: Iterable[bytes]) -> None:
        digest = hashlib.sha256()
        with self.file.open(name, "w", force_zip64=True) as member:
            for chunk in chunks:
                digest.update(chunk)
                member.write(chunk)
        self.sha256[name] = digest.hexdigest()

    def _add_uploads(self) -> None:
        root = Path(settings.MEDIA_ROOT)
        for path in sorted(root.rglob("*")):
            name = archive.UPLOADS + path.relative_to(root).as_posix()
            if name not in self.sha256 and path.is_file():
                with suppress(FileNotFoundError):
                    self._add(name, [path.read_bytes()])

    def _add_table(self, frozen: BaseDatabaseWrapper, model: type[models.Model]) -> archive.Table:
        fields = archive.fields_of(model)
        table = model._meta.db_table
        every = model._base_manager.order_by("pk").values_list(
            *(f.attname for f in fields.values())
        )
        rows = every.query.get_compiler(connection=frozen).results_iter(chunked_fetch=True)
        self._add(archive.member_for(table), (msgspec.json.encode(row) + b"\n" for row in rows))
        return archive.Table(tuple(fields), sequences.last_id(frozen, model))


@contextmanager
def _snapshot(scratch: Path) -> Iterator[BaseDatabaseWrapper]:
    """A connection that sees one moment, and keeps no writer waiting."""
    with closing(connection.copy()) as frozen:
        if frozen.vendor == "sqlite":
            live = frozen.settings_dict["NAME"]
            copy = scratch / "copy.sqlite3"
            with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(copy)) as target:
                source.backup(target)
            frozen.settings_dict["NAME"] = copy
        else:
            frozen.set_autocommit(False)
            with frozen.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield frozen


def _applied_migrations(frozen: BaseDatabaseWrapper) -> tuple[archive.Migration, ...]:
    if "django_migrations" not in frozen.introspection.table_names():
        raise CommandError("There is no site here to back up.")
    with frozen.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations ORDER BY app, name")
        return tuple(cursor.fetchall())
