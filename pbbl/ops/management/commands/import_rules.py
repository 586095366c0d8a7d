"""The `import_rules` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.management import BaseCommand, CommandError

from pbbl.core.refusals import Refused
from pbbl.house_rules.services.changing import import_pack
from pbbl.leagues.acts import fresh
from pbbl.leagues.pack_files import read_pack_file
from pbbl.ops.database import league_at
from pbbl.rules.house.changes import changes


class Command(BaseCommand):
    help = "Adds a rule pack to a league, all or nothing. The same key or name replaces."

    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="The league's address.")
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, slug: str, file: Path, **options: Any) -> None:
        league = league_at(slug)
        try:
            import_pack(by=league, key=uuid4(), text=read_pack_file(file))
        except Refused as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        self.stdout.write(
            "\n".join(changes(league.rules, fresh(league).rules)) or "Nothing changed."
        )
