"""The `check_roster` command, which prints what a roster file holds as JSON."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from pbbl.documents.sheets.files import MOST_BYTES, Unreadable
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.leagues.pack_files import founded_from_file
from pbbl.rules.settings import Rules
from pbbl.rules.teams import team_imports
from pbbl.rules.teams.injuries import STATS
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import team_value
from pbbl.teams.transfer.players import is_marked_as_kicker
from pbbl.teams.transfer.understanding import listing_in, understand


class Command(BaseCommand):
    help = "Reads a roster file, and prints what it holds as JSON. It needs no database."

    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--race", help="For a file that does not name its race.")
        parser.add_argument("--rules", type=Path, metavar="PACK", help="Read it under this pack.")

    def handle(self, *args: Any, file: Path, race: str | None, **options: Any) -> None:
        rules = founded_from_file(options["rules"]) if options.get("rules") else None
        try:
            with file.open("rb") as opened:
                report = _report(opened.read(MOST_BYTES + 1), race, rules)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except Unreadable as error:
            raise CommandError(str(error)) from error
        self.stdout.write(json.dumps(report, ensure_ascii=False, indent=2))


def _report(data: bytes, race: str | None, rules: Rules | None) -> dict[str, object]:
    listing = listing_in(data)
    questions = ImportQuestions({})
    if race:
        listing = listing.but(facts=listing.facts | {"race": race})
    rules = rules or Rules(kicking=any(map(is_marked_as_kicker, listing.players)))
    understood = understand(listing, questions, rules)
    if understood is None or questions.open:
        advice = ["Give --race."] if understood is None else []
        raise Unreadable(" ".join([*questions.open.values(), *advice, *questions.warnings]))
    roster = team_imports.as_brought_in(understood.roster, understood.treasury, rules)
    assumed = [each.with_its_answer for each in questions.asked]
    return {
        "name": listing.facts.get("name", ""),
        "race": roster.race.name,
        "players": len(roster.squad),
        "missing_next_game": len(roster.squad) - len(roster.fit),
        "journeymen": roster.journeymen_needed,
        "rerolls": roster.rerolls,
        "fan_factor": roster.fan_factor,
        "treasury": understood.treasury,
        "team_value": team_value(roster),
        "roster": [_described(player) for player in roster.squad],
        "notes": [
            *questions.warnings,
            *questions.notes,
            *assumed,
            *team_imports.breaches(roster, rules),
        ],
    }


def _described(player: Player) -> dict[str, object]:
    return {
        "number": player.number,
        "name": player.name,
        "position": player.title,
        **{stat: getattr(player, stat) for stat in STATS},
        "skills": player.skills,
        "injuries": [str(each) for each in player.lasting_injuries],
        "misses_next_game": player.misses_next_game,
        "spp": player.spp,
        "value": player.value,
    }
