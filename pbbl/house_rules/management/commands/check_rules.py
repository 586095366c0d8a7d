"""The `check_rules` command, which prints what a rule pack holds as JSON."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from pbbl.leagues.pack_files import founded_from_file
from pbbl.rules.house.holders import holders
from pbbl.rules.house.sentences import sentence


class Command(BaseCommand):
    help = "Checks a rule pack, and prints what it holds as JSON. It needs no database."

    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        rules = founded_from_file(file)
        report = {
            "races": [race.name for race in rules.own_races],
            "upgrades": [invention.name for invention in rules.inventions],
            "rules": [sentence(rule, rules) for holder in holders(rules) for rule in holder.rules],
        }
        self.stdout.write(json.dumps(report, ensure_ascii=False, indent=2))
