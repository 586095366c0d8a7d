"""The `demo` command, which builds the demo league in its own database."""

import gc
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from pbbl.leagues.models import League
from pbbl.ops.database import create_if_empty, migrate
from pbbl.ops.demo.cast import SLUG
from pbbl.ops.demo.story import build_demo


class Command(BaseCommand):
    help = "Plays the demo league into the demo's own database, unless it is there already."

    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DEMO:
            raise CommandError("The demo is never put in a real site. Run `pbbl demo`.")
        # Playing makes many short-lived objects, and collecting them is slow.
        gc.set_threshold(100_000)
        create_if_empty()
        migrate()
        if League.objects.filter(slug=SLUG).exists():
            self.stdout.write(
                f"The demo is as you left it. To start again, delete {settings.SITE_DIR}"
            )
        else:
            build_demo(self._progress)

    def _progress(self, step: str) -> None:
        self.stdout.write(f"  {step}")
        self.stdout.flush()
