"""Restoring a backup over this site. The old site stays until the new one is whole."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from pbbl.ops.backups import archive, sequences

_ROWS_AT_ONCE = 1_000


def restore(path: Path, manifest: archive.Manifest) -> None:
    """Replaces the database and the uploads. The database is left at the backup's migrations."""
    with ZipFile(path) as file, tempfile.TemporaryDirectory(dir=settings.SITE_DIR) as folder:
        scratch = Path(folder)
        (scratch / archive.UPLOADS).mkdir()
        file.extractall(scratch, [n for n in manifest.sha256 if n.startswith(archive.UPLOADS)])
        if connection.vendor == "sqlite":
            _into_sqlite(file, manifest, scratch / "restored.sqlite3")
        else:
            _into_postgresql(file, manifest)
        shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)
        shutil.copytree(scratch / archive.UPLOADS, settings.MEDIA_ROOT, dirs_exist_ok=True)


def _into_sqlite(file: ZipFile, manifest: archive.Manifest, fresh: Path) -> None:
    live = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = fresh
    try:
        _build(file, manifest)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = live
    try:  # Through SQLite's own locks, in case a server still has the file open.
        with closing(sqlite3.connect(fresh)) as source, closing(sqlite3.connect(live)) as target:
            source.backup(target)
    except sqlite3.DatabaseError:  # What is there is past opening.
        Path(f"{live}-journal").unlink(missing_ok=True)
        shutil.move(fresh, live)


def set_aside() -> str:
    """Makes a raw copy of a database that cannot be backed up, and returns where it is."""
    name = f"before_restoring_{timezone.now():%Y%m%d_%H%M%S}"
    if connection.vendor == "sqlite":
        settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
        return str(
            shutil.copy(connection.settings_dict["NAME"], settings.BACKUP_DIR / f"{name}.sqlite3")
        )
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {name}")
        for table in _our_tables():
            cursor.execute(f"CREATE TABLE {name}.{table} AS TABLE {table}")
    return f"the schema {name}"


def _our_tables() -> list[str]:
    ours = (*(f"{app.label}_" for app in apps.get_app_configs()), "django_")
    cache = settings.CACHES["default"]["LOCATION"]
    names = connection.introspection.table_names()
    return [connection.ops.quote_name(n) for n in names if n.startswith(ours) or n == cache]


@transaction.atomic
def _into_postgresql(file: ZipFile, manifest: archive.Manifest) -> None:
    with connection.cursor() as cursor:
        for table in _our_tables():
            cursor.execute(f"DROP TABLE {table} CASCADE")
    _build(file, manifest)


def _build(file: ZipFile, manifest: archive.Manifest) -> None:
    executor = MigrationExecutor(connection)
    executor.migrate([], plan=_plan(executor, set(manifest.migrations)))
    with transaction.atomic():
        connection.check_constraints()  # On PostgreSQL this defers those that migrating did not.
        for table, model in archive.models_as_of(manifest.migrations).items():
            _fill(model, file, manifest.tables[table])


def _plan(executor: MigrationExecutor, wanted: set[archive.Migration]) -> list:  # type: ignore[type-arg]
    every = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    return [step for step in every if (step[0].app_label, step[0].name) in wanted]


def _fill(model: type[models.Model], file: ZipFile, table: archive.Table) -> None:
    quote = connection.ops.quote_name
    name = model._meta.db_table
    fields = [archive.fields_of(model)[column] for column in table.columns]
    columns = ", ".join(map(quote, table.columns))
    slots = ", ".join(["%s"] * len(fields))
    rows = (
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in archive.rows_in(file, name)
    )
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {quote(name)}")  # A migration may have put rows there.
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(f"INSERT INTO {quote(name)} ({columns}) VALUES ({slots})", batch)
    sequences.set_last_id(connection, model, table.last_id)
