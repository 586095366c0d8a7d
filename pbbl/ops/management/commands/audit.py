"""The `audit` command, which checks every stored total against the ledgers and logs."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from matches.models import Match
from pbbl.leagues.models import League
from pbbl.ops.audit import audit
from pbbl.ops.database import require_migrated
from pbbl.rules.words import counted
from pbbl.teams.models import Team


class Command(BaseCommand):
    help = "Recomputes every total from the ledgers and logs, and names any that differs."

    requires_system_checks = ()  # They load every view, and this command uses none.

    def handle(self, *args: Any, **options: Any) -> None:
        require_migrated()
        faults = 0
        for league in League.objects.order_by("slug"):
            for finding in audit(league):
                kind = "Warning" if finding.is_warning else "Wrong"
                self.stdout.write(f"{kind} in {league.slug}. {finding.text}")
                if not finding.is_warning:
                    faults += 1
        if faults:
            raise CommandError(f"{counted(faults, 'stored value')} wrong.")
        self.stdout.write(
            f"Clean: {counted(League.objects.count(), 'league')}, "
            f"{counted(Team.objects.count(), 'team')}, "
            f"{counted(Match.objects.count(), 'match', 'matches')}."
        )
