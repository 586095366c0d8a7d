"""The `backup` command, which copies the database and the uploads to one file."""

import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import Path as ZipPath
from zipfile import is_zipfile

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from pbbl.ops.backups.archive import MANIFEST
from pbbl.ops.backups.writing import back_up


class Command(BaseCommand):
    help = "Copies the database and the uploads to one file. The site can keep running."

    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor == "sqlite":
            live = Path(connection.settings_dict["NAME"])
            if not live.exists():
                raise CommandError(f"There is no site in {live.parent} to back up.")
        if file.exists() and not (is_zipfile(file) and ZipPath(file, MANIFEST).exists()):
            raise CommandError(f"{file} exists, and is not an earlier backup. Name another file.")
        try:
            back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Cannot read the database: {error}") from error
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size:,} bytes).")
