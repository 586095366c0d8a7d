"""The app's configuration, which backs the site up before each migration."""

from typing import Any

from django.apps import AppConfig, apps
from django.core.management import CommandError
from django.db.models.signals import pre_migrate

from pbbl.ops.backups import automatic


class OpsConfig(AppConfig):
    name = "pbbl.ops"

    def ready(self) -> None:
        # The signal comes once for each app that has models, and this one has none.
        pre_migrate.connect(_back_up_first, sender=apps.get_app_config("accounts"))


def _back_up_first(*, plan: list[object], stdout: Any, **details: object) -> None:
    if plan and automatic.holds_a_site():
        try:
            stdout.write(f"Backed up to {automatic.keep_one(automatic.BEFORE_MIGRATING)}\n")
        except OSError as error:
            raise CommandError(f"Nothing was migrated, as the backup failed: {error}") from error
