"""A team has one value, wherever it is read."""

import csv
import json
import re
from importlib import import_module
from io import BytesIO, StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from openpyxl import load_workbook
from pypdf import PdfReader

from pbbl.rules.money import gold
from pbbl.rules.teams.effects import Injured, Left
from pbbl.rules.teams.injuries import Injury
from pbbl.teams.models import Team
from tests.support.cast import client_for, numbered
from tests.support.values import K


def values_shown(cast, team):
    boss, page = client_for(cast.commissioner), cast.url("team", team.pk)

    def labelled(rows):
        return next(row[1] for row in rows if row and row[0] == "Team value")

    def book(response):
        return load_workbook(BytesIO(response.content))

    as_csv = csv.reader(StringIO(boss.get(page, {"download": "csv"}).text))
    [paper] = PdfReader(BytesIO(boss.get(cast.url("roster_sheet", team.pk)).content)).pages
    headings, *teams = book(boss.get(cast.url("workbook")))["Teams"].values
    [in_workbook] = (row for row in teams if row[0] == team.name)
    card = boss.get(cast.url("teams")).text.partition(f"<span>{team.name}</span>")[2]
    roster_page = boss.get(page).text
    lines = re.findall(r"<dd>([\d,]+)k</dd>", roster_page.partition('class="total"')[0])
    return {
        "page": re.search(r'Team value <span class="amount">(.+?)<', roster_page)[1],
        "its lines": gold(sum(int(line.replace(",", "")) for line in lines) * K),
        "list": re.search(r"Team value</dt>\s*<dd>(.+?)<", card)[1],
        "csv": labelled(as_csv),
        "xlsx": labelled(book(boss.get(page, {"download": "xlsx"})).active.values),
        "pdf": re.search(r"Team value (\S+)", paper.extract_text())[1],
        "workbook": gold(in_workbook[headings.index("Team value")]),
        "api": gold(boss.get(f"/api/v1/leagues/test/teams/{team.pk}").json()["team_value"]),
    }


@pytest.mark.parametrize(("counted", "value"), [(True, "750k"), (False, "670k")])
def test_upgrades_count_everywhere_or_nowhere(cast, counted, value):
    cast.set_rules(upgrades_in_team_value=counted)
    cast.buy(cast.orcs, "trees")
    shown = values_shown(cast, cast.orcs)
    assert shown == dict.fromkeys(shown, value)


def test_after_a_change_of_race_a_team_is_worth_what_it_buys(cast):
    coach = client_for(cast.orcs.coach)
    coach.post(cast.url("change_race", cast.orcs.pk), {"race": "dwarf", "confirmed": "yes"})
    shown = values_shown(cast, cast.orcs)
    assert shown == dict.fromkeys(shown, "0k")
    assert "must hire more players" in coach.get(cast.url("team", cast.orcs.pk)).text

    coach.post(cast.url("hire", cast.orcs.pk), {"pick": "blitzer"})
    assert (cast.orcs.roster_value, cast.findings()) == (80 * K, [])


def test_a_new_team_counts_the_journeyman_who_will_play_for_it(cast):
    cast.alter(cast.orcs, Injured(numbered(cast.orcs, 1).key, Injury("miss_next_game")))
    assert cast.orcs.roster_value == cast.match().state.team_value("home") == 670 * K


def test_a_short_roster_in_a_file_is_valued_with_its_journeymen(tmp_path, capsys):
    players = "".join(f"{n},Player {n},Lineman\n" for n in range(1, 11))
    file = tmp_path / "roster.csv"
    file.write_text(f"Team,Old\nRace,Human\n\nNo.,Name,Position\n{players}")
    call_command("check_roster", file)
    report = json.loads(capsys.readouterr().out)
    assert (report["journeymen"], report["team_value"]) == (1, 550 * K)


def test_a_value_stored_with_journeymen_for_a_new_team_is_migrated(cast):
    migration = import_module("pbbl.teams.migrations.0002_no_journeymen_in_a_new_team")
    cast.alter(cast.orcs, Left(numbered(cast.orcs, 1).key))
    for team in (cast.orcs, cast.humans):
        cast.alter(team, Injured(numbered(team, 2).key, Injury("miss_next_game")))
    Team.objects.filter(name="Orcs").update(roster_value=670 * K)
    migration.Migration.operations[0].code(apps, None)
    assert (cast.orcs.roster_value, cast.findings()) == (570 * K, [])
