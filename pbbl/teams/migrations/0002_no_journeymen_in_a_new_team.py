"""A new team that is short of players was valued as if journeymen made up its numbers."""

from functools import partial
from typing import Any

from django.db import migrations

FEWEST_PLAYERS = 11
JOURNEYMAN_COSTS = {
    "amazon": 50_000,
    "chaos": 60_000,
    "chaos-dwarf": 40_000,
    "chaos-pact": 50_000,
    "dark-elf": 70_000,
    "dwarf": 70_000,
    "elf": 60_000,
    "goblin": 40_000,
    "halfling": 30_000,
    "high-elf": 70_000,
    "human": 50_000,
    "khemri": 40_000,
    "lizardman": 60_000,
    "necromantic": 40_000,
    "norse": 50_000,
    "nurgle": 40_000,
    "ogre": 20_000,
    "orc": 50_000,
    "skaven": 50_000,
    "slann": 60_000,
    "undead": 40_000,
    "underworld": 40_000,
    "vampire": 40_000,
    "wood-elf": 70_000,
}


def revalue(apps: Any, schema_editor: Any, *, sign: int) -> None:
    for team in apps.get_model("teams", "Team").objects.filter(has_played=False):
        squad = team.players.filter(status="active")
        if squad.count() < FEWEST_PLAYERS:
            journeymen = FEWEST_PLAYERS - squad.filter(misses_next_game=False).count()
            team.roster_value += sign * journeymen * JOURNEYMAN_COSTS[team.race_key]
            team.save(update_fields=["roster_value"])


class Migration(migrations.Migration):
    dependencies = [("teams", "0001_initial")]

    operations = [migrations.RunPython(partial(revalue, sign=-1), partial(revalue, sign=1))]
