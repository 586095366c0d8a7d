"""The `export_rules` command."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from pbbl.ops.database import league_at
from pbbl.rules.house.packs.writing import pack_of


class Command(BaseCommand):
    help = "Prints a league's rules as a pack."

    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="The league's address.")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        league = league_at(slug)
        self.stdout.write(pack_of(league.rules, league.name))
