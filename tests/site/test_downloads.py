import csv
import html
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from pbbl.documents.sheets.writing import as_csv, as_xlsx
from pbbl.rules.teams.effects import Renamed
from tests.support.cast import client_for, numbered
from tests.support.discord import ADDRESS, TOKEN
from tests.support.roster_files import NAME

FORMULA = "=HYPERLINK(1)"


@pytest.fixture
def played(cast):
    team = cast.add_team(NAME)
    rivals = cast.add_team(FORMULA)
    cast.alter(team, Renamed(numbered(team, 1).key, "D'Örk", 1))
    cast.buy(team, "floodlights")
    game = cast.match(team, rivals).kick_off().score("home").score("away", kind="field_goal")
    return game.score("home").hurt("away", 5, "dead").finish()


def sheets_in(response):
    book = load_workbook(BytesIO(response.content))
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    return {sheet.title: list(sheet.values) for sheet in book}


def test_every_table_comes_as_csv_and_xlsx_with_its_text_as_text(cast, client, played):
    pages = ["table", "ratings", "records", "honours", "graveyard", "kicking_records"]
    urls = [*map(cast.url, pages), cast.url("team", played.fixture.away_id)]
    urls += [cast.url("statistics_of", of) for of in ("players", "teams", "coaches", "races")]
    query = {"team": played.fixture.home_id}
    for url in (*urls, cast.url("head_to_head")):
        assert "download=xlsx" in client.get(url).text, url
        text = client.get(url, query | {"download": "csv"}).content.decode("utf-8-sig")
        [rows] = sheets_in(client.get(url, query | {"download": "xlsx"})).values()
        lines = list(csv.reader(StringIO(text)))
        assert len(lines) == len(rows) > 1, url
        assert not any(cell.startswith("=") for line in lines for cell in line), url
        if not url.endswith(("coaches/", "races/", "stats/records/")):
            assert f"'{FORMULA}" in text and any(FORMULA in row for row in rows), url


def test_the_whole_league_is_one_workbook_with_no_secret(cast, played):
    boss = client_for(cast.commissioner)
    boss.post(cast.url("discord"), {"address": ADDRESS})
    sheets = sheets_in(boss.get(cast.url("workbook")))
    assert [row[0] for row in sheets["About"][2:]] == list(sheets)[1:]
    assert sum(row[3] for row in sheets["Ledgers"] if row[0] == NAME) == cast.team(NAME).treasury
    assert (len(sheets["Players"]), sheets["Grounds"][1][:2]) == (45, (NAME, "Floodlights"))
    assert sheets["Results"][1][5:13] == (NAME, FORMULA, 2, 1, 1, 0, 0, 1)
    assert [row[6] for row in sheets["Events"] if row[5] == "touchdown"] == ["D'Örk"] * 2
    assert not any(each in str(sheets) for each in (TOKEN, cast.league.invites.get().token))


def test_accents_and_apostrophes_are_exactly_so_everywhere(cast, client, played):
    """Row 20 of the league's cases. `test_a_roster_comes_back_in_unchanged` is its last clause."""
    team = cast.team(NAME).pk
    report = cast.url("match", played.fixture.pk)
    roster = cast.url("team", team)
    [paper] = PdfReader(BytesIO(client.get(cast.url("roster_sheet", team)).content)).pages
    for text in (
        *(html.unescape(client.get(url).text) for url in (report, roster, cast.url("statistics"))),
        html.unescape(html.unescape(client.get(cast.url("atom_feed")).text)),
        paper.extract_text(),
        client.get(roster, {"download": "csv"}).text,
        repr(client.get(f"/api/v1/leagues/test/teams/{team}").json()),
        repr(sheets_in(client.get(roster, {"download": "xlsx"}))),
    ):
        assert NAME in text and "D'Örk" in text


def test_a_character_that_no_file_can_hold_is_left_out_of_every_download(cast):
    team = cast.add_team("Odd\ufffe\uffff\x07\x7f Ones")
    cast.alter(team, Renamed(numbered(team, 1).key, "\x01=Al\ufffe", 1))
    cast.match(team).kick_off().score("home").finish()
    boss = client_for(cast.commissioner)
    for url in (cast.url("table"), cast.url("team", team.pk), cast.url("statistics_of", "players")):
        [rows] = sheets_in(boss.get(url, {"download": "xlsx"})).values()
        assert any("Odd Ones" in row for row in rows), url
        assert "Odd Ones" in boss.get(url, {"download": "csv"}).text, url
    assert "'=Al," in boss.get(cast.url("team", team.pk), {"download": "csv"}).text
    assert any("=Al" in row for row in sheets_in(boss.get(cast.url("workbook")))["Players"])


def test_every_character_there_is_can_be_written():
    every = "".join(map(chr, range(0x10100)))
    rows = [[every[start : start + 5_000]] for start in range(0, len(every), 5_000)]
    cells = [cell for (cell,) in load_workbook(BytesIO(as_xlsx({"All": rows}))).active.values]
    for text in ("".join(cells), as_csv(rows).decode("utf-8-sig")):
        assert set("\t\nAé\ud7ff\ue000\ufffd\U00010000") <= set(text)
        assert not set("\0\x1f\ud800\ufffe\uffff") & set(text)
