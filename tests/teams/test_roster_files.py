import json
import resource
import subprocess
import sys
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command

from pbbl.rules.races import RACES
from pbbl.rules.settings import Rules
from pbbl.teams.transfer.spellings import position_called, race_called
from pbbl.teams.transfer.understanding import listing_in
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
    sample,
)

CLEAN = as_text()


@pytest.fixture
def check(tmp_path):
    """No test here may touch the database, and pytest-django sees to that."""

    def run(data, *flags, with_notes=False):
        (file := tmp_path / "roster").write_bytes(
            data if isinstance(data, bytes) else data.encode()
        )
        call_command("check_roster", file, *flags, stdout=(printed := StringIO()))
        found = json.loads(printed.getvalue())
        if not with_notes:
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
    "a blank Apothecary and its price": as_text([*ROWS, ["Apothecary", "", "50,000"]]),
    "Dedicated Fans as well": as_text([*ROWS, ["Dedicated fans", "2"]]),
    "no commas between skills": CLEAN.replace("Side Step, +1 MA", "Block Side Step +1 MA").replace(
        "-1 AV, NI", "-1 AV and 1 NI"
    ),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "characters that XML forbids": FUMBBL.replace("Dusty", "Dus\ufffe\x07ty"),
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


def human(*rows, header="No,Name,Position,Skills,Injuries"):
    return "\n".join(["Race,Human", header, *rows])


def test_starting_stats_beside_an_injury_invent_no_gain(check):
    [al] = check(sample("starting-stats.csv"))["roster"]
    assert (al["ma"], al["value"], al["injuries"]) == (5, 50_000, ["−1 MA"])


def test_starting_stats_beside_a_gain_invent_no_injury(check):
    file = human("Al,Lineman,6,+1 MA,6", header="Name,Position,MA,Skills,SPP")
    [al] = check(file)["roster"]
    assert (al["ma"], al["value"], al["injuries"]) == (7, 80_000, [])


def test_a_changed_stat_is_believed_with_a_note_and_a_starting_one_is_not(check):
    rows = "Al,Lineman,6,+1 MA,6", "Bo,Lineman,7,,6"
    found = check(human(*rows, header="Name,Position,MA,Skills,SPP"), with_notes=True)
    al, bo = found["roster"]
    assert (al["ma"], al["injuries"], bo["ma"], bo["value"]) == (7, [], 7, 80_000)
    assert any("MA 7, so he has +1 MA as well" in note for note in found["notes"])


@pytest.mark.parametrize(
    "rows", [["Al,Lineman,6,3,-1 MA,6", "Bo,Lineman,6,4,,6"], ["Al,Lineman,6,4,-1 MA,6"]]
)
def test_a_listed_injury_is_believed_whatever_other_stat_was_updated(check, rows):
    roster = check(human(*rows, header="Name,Position,MA,AG,Injuries,SPP"))["roster"]
    assert (roster[0]["ma"], roster[0]["injuries"], roster[-1]["ag"]) == (5, ["−1 MA"], 4)


def test_niggling_injuries_can_be_counted(check):
    assert check(sample("counted-niggles.csv"))["roster"][0]["injuries"] == ["Niggling injury"] * 2


@pytest.mark.parametrize(
    "text", ["NI x2", "2x NI", "2 × Ni", "Niggling (2)", "2 niggling injuries", "Ni2", "NI NI"]
)
def test_two_niggles_however_they_are_written(check, text):
    [al] = check(human(f"1,Al,Lineman,,{text}"))["roster"]
    assert al["injuries"] == ["Niggling injury"] * 2


@pytest.mark.parametrize(
    ("file", "position"), [("norse-runner.csv", "Catcher"), ("snow-troll.xml", "Yhetee")]
)
def test_a_position_is_found_by_its_other_name(check, file, position):
    assert check(sample(file))["roster"][0]["position"] == position


def test_a_team_with_both_kinds_of_fan_has_its_fan_factor(check):
    found = check(sample("both-fan-tags.xml"))
    assert (found["race"], found["fan_factor"]) == ("Goblin", 1)


def test_a_starting_skill_of_2016_is_left_out_with_a_note(check):
    file = "Race,Skaven\nPosition,Skills\nGutter Runner,Dodge/Weeping Blades"
    found = check(file, with_notes=True)
    assert found["roster"][0]["skills"] == ["Dodge"]
    assert "“Weeping Blades” is a later edition's" in found["notes"][0]


@pytest.mark.parametrize(
    ("cells", "count"),
    [
        *((blank, 0) for blank in (",50000", ",50k", ',"50,000"', ",50,000", ",50", ",50 000 gp")),
        *((blank, 0) for blank in (",x,50000", ",x 50k", ",@,50k", "0,x,50000", "no,50k")),
        *((blank, 0) for blank in (",(50k)", ",x 50k = 0", ",£50k", ",50.000 GPs each", "50k")),
        *((blank, 0) for blank in (",50000 gold pieces", ",fifty thousand")),
        *((one, 1) for one in ("1,x,50000", "x", ",x", "x,50k", "yes,50k", ",1,50000")),
    ],
)
def test_a_price_is_not_a_count(check, cells, count):
    without = check(human("1,Al,Lineman"))["team_value"]
    found = check(
        f"Apothecary,{cells}\nRe-rolls,,50k\nCheerleaders,,10000\n" + human("1,Al,Lineman")
    )
    assert found["team_value"] == without + count * 50_000


@pytest.mark.parametrize(
    ("name", "encoding", "is_flagged"),
    [
        ("Łukasz Šťastný", "cp1250", True),
        ("Иван", "cp1251", True),
        ("Müller", "cp1252", True),
        ("Miller", "cp1252", False),
        ("Łukasz", "utf-8", False),
        ("Łukasz", "utf-16", False),
    ],
)
def test_a_file_that_is_not_unicode_is_flagged(check, name, encoding, is_flagged):
    notes = check(human(f"1,{name},Lineman").encode(encoding), with_notes=True)["notes"]
    assert any("not Unicode" in note for note in notes) == is_flagged


def test_one_accent_at_the_end_of_a_long_file_is_read(check):
    padding = (",,," + "x" * 1_000 + "\n") * 300
    assert check(human() + "\n" + padding + "1,Zoë,Lineman")["roster"][0]["name"] == "Zoë"


def test_the_columns_that_are_not_read_are_named(check):
    file = human("Al,Lineman,50k,2,6,,old", header="Name,Position,Cost,Points,SPP,Empty,")
    assert "Not read: Cost, Points, column 7." in check(file, with_notes=True)["notes"]


def test_a_second_column_of_one_meaning_is_named(check):
    file = human("Al,Lineman,Alan,Block,Guard", header="Name,Position,Name,Skills,Skills")
    assert "Not read: Name (column 3)." in check(file, with_notes=True)["notes"]


def test_a_file_is_still_known_by_the_digest_that_was_stored_for_it():
    files = CLEAN.encode(), CLEAN.encode("cp1252"), FUMBBL.encode(), OBBLM.encode()
    stored = ["012637af69033706", "012637af69033706", "5fd289c198419ec0", "930b0cb593630cdb"]
    assert [listing_in(each).source for each in files] == stored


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
    "That is JSON. A roster can be CSV, TSV or XLSX, or team XML": sample("not-a-table.json"),
    "That is a PDF": b"%PDF-1.7 a,b",
    "That is an old Excel workbook": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_it_is_refused_because(check, cause):
    with pytest.raises(CommandError, match=cause):
        check(REFUSED[cause])


@pytest.mark.parametrize("race", RACES.values(), ids=RACES)
def test_every_race_and_position_is_found_by_its_own_name(race):
    assert race_called(race.name.upper(), Rules()) == race_called(race.key, Rules()) == race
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
