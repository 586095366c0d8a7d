"""Getting the database ready for a command."""

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from pbbl.leagues.models import League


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


def create_if_empty() -> None:
    """Creates today's tables directly, for the demo. Migrating takes five times as long."""
    if connection.introspection.table_names():
        return
    recorder = MigrationRecorder(connection)
    with connection.schema_editor() as editor:
        editor.create_model(recorder.Migration)
        for model in apps.get_models():
            editor.create_model(model)
        call_command("createcachetable", verbosity=0)
        for app, name in MigrationLoader(None).graph.nodes:
            recorder.record_applied(app, name)


def league_at(slug: str) -> League:
    """Returns the league that a command names."""
    require_migrated()
    if league := League.objects.filter(slug=slug).first():
        return league
    raise CommandError(f"There is no league at the address “{slug}”.")
