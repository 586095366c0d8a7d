import json
import resource
import subprocess
import sys
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command

from pbbl.rules.races import RACES
from pbbl.teams.transfer.spellings import position_called, race_called
from tests.support import servers
from tests.support.roster_files import (
    FACTS,
    FUMBBL,
    HEADER,
    OBBLM,
    PLAYERS,
    RIGHT_ANSWER,
    ROWS,
    as_text,
    as_workbook,
)

CLEAN = as_text()


@pytest.fixture
def check(tmp_path):
    """No test here may touch the database, and pytest-django sees to that."""

    def run(data, *flags):
        (file := tmp_path / "roster").write_bytes(
            data if isinstance(data, bytes) else data.encode()
        )
        call_command("check_roster", file, *flags, stdout=(printed := StringIO()))
        found = json.loads(printed.getvalue())
        del found["notes"]
        for player in found["roster"]:
            player["injuries"].sort(reverse=True)
        return found

    return run


def test_a_clean_file_gives_the_right_answer(check):
    found = check(CLEAN)
    blitzer, guardian, *_ = found.pop("roster")
    assert found == RIGHT_ANSWER
    assert (blitzer["name"], blitzer["ma"], blitzer["value"]) == ("D'Örk", 7, 150_000)
    assert (guardian["av"], guardian["injuries"]) == (8, ["−1 AV", "Niggling injury"])


SAME = {
    "semicolons": as_text(delimiter=";"),
    "tabs in UTF-16": as_text(delimiter="\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "a workbook": as_workbook([["Notes"]], ROWS),
    "a title, gaps and totals": as_text(
        [
            ["My roster, 2027"],
            *ROWS,
            [],
            ["12", "", "", "", "", "", "0"],
            ["", "Total", "", "", "", "", "23"],
        ]
    ),
    "labels below": as_text([HEADER, *PLAYERS, [], *(["", *each] for each in FACTS)]),
    "labels with colons": as_text([[f"{k}: {v}" for k, v in FACTS], HEADER, *PLAYERS]),
    "labels over their values": as_text([*zip(*FACTS, strict=True), HEADER, *PLAYERS]),
    "columns in another order": as_text([*FACTS, *(row[::-1] for row in (HEADER, *PLAYERS))]),
    "other headings": CLEAN.replace("No,Name,Position", "#, PLAYER NAME ,pos."),
    "case and spaces": CLEAN.replace("Tomb Guardian", " tomb  GUARDIANS ").replace(
        "Side Step", "sidestep"
    ),
    "other spellings": CLEAN.replace("Khemri", "Tomb Kings").replace(
        "Skeleton", "Skeleton Linemen"
    ),
    "50k": CLEAN.replace('"50,000"', "50k"),
    "50.000": CLEAN.replace('"50,000"', "50.000 gp"),
    "starting skills": CLEAN.replace("Side Step", "Block, Regeneration, Side Step"),
    "an unquoted 50,000": CLEAN.replace('"50,000"', "50,000"),
    "a blank count": as_text([*ROWS, ["Assistant coaches", "", "x", "10000"]]),
    "marks in brackets": CLEAN.replace("Guard,", "Guard (N),").replace("-1 AV", "-1 AV (MNG)"),
    "headings of its own": CLEAN.replace("Skills", "Tricks").replace("SPP", "Current SPP"),
    "a status": CLEAN.replace("MNG", "Status").replace("yes", "Injured") + "12,Al,Skeleton,,,RIP,0",
    "a list of the dead": CLEAN + "Graveyard\n12,Al,Skeleton,,,,0",
    "two counts of points": as_text([*FACTS, ["Points", *HEADER], *(["90", *p] for p in PLAYERS)]),
    "FUMBBL": FUMBBL,
    "OBBLM": OBBLM,
}


@pytest.mark.parametrize("form", SAME)
def test_it_reads_the_same_with(check, form):
    assert check(SAME[form]) == check(CLEAN)


def test_the_race_can_be_given(check):
    assert check(CLEAN.replace("Race,Khemri", ""), "--race", "khemri") == check(CLEAN)


def test_a_paste_keeps_the_quotes_and_apostrophes_in_a_name(check):
    pasted = (
        as_text(delimiter="\t")
        .replace("Dusty", '"Big" O’Dust')
        .replace("Guard\t", "Nurgle’s Rot\t")
    )
    guardian = check(pasted)["roster"][1]
    assert (guardian["name"], guardian["skills"][-1]) == ('"Big" O’Dust', "Nurgle's Rot")


def a_bomb():
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as bomb:
        bomb.writestr("xl/sharedStrings.xml", b" " * 21 * 2**20)
    return file.getvalue()


REFUSED = {
    "Row 10 has a quotation mark": CLEAN.replace("Bones 3", '"Bones 3')
    .replace(',"-1 AV, NI",', ",NI,")
    .replace("Dusty", '"Dusty'),
    "Row 11 has a quotation mark": CLEAN.replace("Bones 3", '"Bones 3').replace(
        "Bones 5", 'Bones 5"'
    ),
    "Row 9: there is no skill called “Sid Stp”. Is it Side Step": CLEAN.replace(
        "Side Step", "Sid Stp"
    ),
    "Row 10: .* no one position called “Rat Ogre”": CLEAN.replace("Tomb Guardian", "Rat Ogre"),
    "Row 9 has more cells than": CLEAN.replace('"Side Step, +1 MA"', "Side Step, +1 MA"),
    "Row 10: Dusty has no position": CLEAN.replace("Tomb Guardian", ""),
    "Row 9: SPP is “lots”": CLEAN.replace(",17", ",lots"),
    "names no race. Is it Khemri": CLEAN.replace("Race,Khemri", ""),
    "“Nippon” .* custom race": CLEAN.replace("Khemri", "Nippon"),
    "roster 5681 is a custom race": FUMBBL.replace(">51<", ">5681<"),
    "dedicatedFans.* later edition": FUMBBL.replace("fanFactor", "dedicatedFans"),
    "Row 8 has a PA column": CLEAN.replace("MNG", "PA"),
    "Row 4 has Dedicated Fans": CLEAN.replace("Fan Factor", "Dedicated Fans"),
    "Player 1: no Blitz-Ra can have MA 12": OBBLM.replace("<ma>7", "<ma>12"),
    "Is that 5k or 5,000k": CLEAN.replace("50,000", "5000"),
    "For treasury, row 20 gives “40k”": CLEAN + "Treasury (now),40k",
    "Row 10: there is no injury called “On loan”": CLEAN.replace("MNG", "Status").replace(
        "yes", "On loan"
    ),
    "17 players": as_text([*ROWS, *PLAYERS[5:]]),
    "entities": '<!DOCTYPE team [<!ENTITY a "aa">]><team><name>&a;</name></team>',
    "XML is damaged": FUMBBL[:500],
    "workbook is damaged": as_workbook(ROWS)[:999],
    "More than one sheet": as_workbook(ROWS, ROWS),
    "unpacks to more than": a_bomb(),
    "larger than 5 MB": "a" * (5 * 2**20 + 1),
    "more than 10,000 rows": CLEAN + "x,y\n" * 10_001,
    "No row of headings": "Dear diary, today we won.",
    "not a text file": b"\x89PNG\0\0",
    "empty": " ",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_it_is_refused_because(check, cause):
    with pytest.raises(CommandError, match=cause):
        check(REFUSED[cause])


@pytest.mark.parametrize("race", RACES.values(), ids=RACES)
def test_every_race_and_position_is_found_by_its_own_name(race):
    assert race_called(race.name.upper()) == race_called(race.key) == race
    for position in race.positions:
        for name in (position.name, position.key, f"{race.name} {position.name}"):
            assert position_called(name, race) == position, name


def test_spoiled_files_are_read_or_refused_within_a_cap_on_time_and_memory(tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))

    fuzz = subprocess.run(
        [sys.executable, "-m", "tests.support.fuzz", "1500"],
        env=servers.site_environment(tmp_path, DJANGO_SETTINGS_MODULE="pbbl.settings"),
        cwd=servers.ROOT,
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )
    assert fuzz.returncode == 0, fuzz.stderr
    read, refused = map(int, fuzz.stdout.split())
    assert read > 50 and refused > 50
