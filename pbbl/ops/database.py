"""Getting the database ready for a command."""

from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor


def is_migrated() -> bool:
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        raise CommandError(f"Cannot reach the database: {error}") from error
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def require_migrated() -> None:
    if not is_migrated():
        raise CommandError("The database is not set up for this version. Run `migrate` first.")


def migrate() -> None:
    if not is_migrated():
        call_command("migrate", interactive=False, verbosity=0)
