"""The `restore` command, which makes this site a copy of a backup."""

import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from pbbl.ops.backups import archive, automatic
from pbbl.ops.backups.restoring import restore, set_aside


class Command(BaseCommand):
    help = "Checks a backup, makes this site a copy of it, and migrates. Stop the site first."

    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="Overwrite the site that is here.")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        manifest = archive.checked(file)
        with TemporaryDirectory() as folder:
            try:
                # Making way prunes the automatic backups, and the file may be one of them.
                copy = copyfile(file, Path(folder) / "backup.zip")
                self._make_way(force=force)
                restore(copy, manifest)
            except (DatabaseError, OSError, ValidationError, ValueError) as error:
                raise CommandError(f"The restore failed: {error}") from error
        call_command("migrate", interactive=False, verbosity=0)
        self.stdout.write(f"Restored the site as it was at {manifest.made_at}.")

    def _make_way(self, *, force: bool) -> None:
        try:
            if not automatic.holds_a_site():
                return
            if force:
                self.stdout.write(
                    f"The old site is in {automatic.keep_one(automatic.BEFORE_RESTORING)}"
                )
        except (DatabaseError, sqlite3.Error, CommandError) as error:
            if connection.vendor != "sqlite" and not connection.connection:
                raise CommandError(f"Cannot reach the database: {error}") from error
            if force:
                self.stdout.write(
                    f"The old site cannot be backed up, so it is kept in {set_aside()}"
                )
        if not force:
            raise CommandError("There is a site here already. Add --force to overwrite it.")
