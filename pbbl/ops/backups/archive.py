"""The backup file: a zip of a manifest, a file of JSON lines for each table, and the uploads."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.core.management import CommandError
from django.db import models
from django.db.migrations.loader import MigrationLoader

from pbbl.rules.values import Value

FORMAT = 1
MANIFEST = "manifest.json"
UPLOADS = "uploads/"
MOST_MANIFEST_BYTES = 20 * 1024 * 1024
_LEFT_OUT = {"django_session"}  # A copy of these would sign its holder in as anyone.

Migration = tuple[str, str]


class Table(Value):
    columns: tuple[str, ...]
    last_id: int  # Ids are written into other rows, so not even a deleted row's is given again.


class _Heading(msgspec.Struct):
    format: int


class Manifest(Value):
    format: int
    made_at: str
    migrations: tuple[Migration, ...]
    tables: dict[str, Table]
    sha256: dict[str, str]


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


def models_as_of(migrations: Iterable[Migration]) -> dict[str, type[models.Model]]:
    """Returns the models by table, built from those migrations and not from today's code."""
    loader = MigrationLoader(None)
    applied = sorted(migrations)
    if unknown := [each for each in applied if each not in loader.graph.nodes]:
        name = ".".join(unknown[0])
        raise CommandError(f"This data is from a later release (it has {name}). Upgrade first.")
    every = loader.project_state(applied).apps.get_models(include_auto_created=True)
    return {each._meta.db_table: each for each in every if each._meta.db_table not in _LEFT_OUT}


def fields_of(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    return {str(field.column): field for field in model._meta.local_fields}


def rows_in(archive: ZipFile, table: str) -> Iterator[list[Any]]:
    with archive.open(member_for(table)) as lines:
        for line in lines:
            yield msgspec.json.decode(line, type=list)


def checked(path: Path) -> Manifest:
    """Reads a whole backup and returns its manifest, or raises what is wrong with it."""
    try:
        with ZipFile(path) as archive:
            manifest = _manifest_in(archive)
            for name, expected in manifest.sha256.items():
                _require_a_safe_name(name)
                with archive.open(name) as member:
                    if hashlib.file_digest(member, "sha256").hexdigest() != expected:  # type: ignore[call-overload]
                        raise CommandError(f"{path} is damaged: {name} has changed.")
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (BadZipFile, EOFError, KeyError, RuntimeError, zlib.error, msgspec.DecodeError) as error:
        raise CommandError(f"{path} is damaged, or is not a backup: {error}") from error
    expected_columns = {
        table: set(fields_of(model)) for table, model in models_as_of(manifest.migrations).items()
    }
    columns = {name: set(table.columns) for name, table in manifest.tables.items()}
    if columns != expected_columns or not set(map(member_for, columns)) <= set(manifest.sha256):
        raise CommandError(f"{path} is damaged: its tables are not those of its migrations.")
    return manifest


def _manifest_in(archive: ZipFile) -> Manifest:
    with archive.open(MANIFEST) as member:
        text = member.read(MOST_MANIFEST_BYTES)
    if (found := msgspec.json.decode(text, type=_Heading).format) > FORMAT:
        raise CommandError(
            f"This backup is of format {found}, from a later release. Upgrade first."
        )
    return msgspec.json.decode(text, type=Manifest)


def _require_a_safe_name(name: str) -> None:
    parts = PurePosixPath(name).parts
    if len(parts) < 2 or parts[0] not in ("tables", "uploads") or ".." in parts or "//" in name:
        raise CommandError(f"This backup names a file outside the site: {name!r}.")
