"""A file within the stated size is read or refused promptly, however blank or wide it is."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from pbbl.teams.transfer.understanding import listing_in
from tests.support.capped import outcomes
from tests.support.roster_files import as_workbook

ROSTER = "Name,Position\nAl,Lineman\n"
ONE_PLAYER = "^1$"
SHEET = "xl/worksheets/sheet2.xml"


def five_megabytes_of(unit):
    return unit * (5_200_000 // len(unit))


def workbook(part, old, new):
    """One of a single player, with a change to one of its parts."""
    source = ZipFile(BytesIO(as_workbook([["Name", "Position"], ["Al", "Lineman"]])))
    with ZipFile(output := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            content = source.read(name).decode()
            assert name != part or old in content
            target.writestr(name, content.replace(old, new) if name == part else content)
    return output.getvalue()


def with_rows(rows):
    return workbook(SHEET, "</sheetData>", rows + "</sheetData>")


def test_blank_wide_and_swollen_rosters(tmp_path):
    formatted = "".join(f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in range(3, 300_000))
    far_down = '<row r="900000"><c r="A900000"><v>1</v></c></row>'
    tags = "".join(f"<a{n}/>" for n in range(5_000))
    cases = {
        "blank": (five_megabytes_of(",,,\n"), "No row of headings"),
        "blank after": (ROSTER + five_megabytes_of(",,,\r\n"), ONE_PLAYER),
        "quoted after": (ROSTER + five_megabytes_of('"",""\n'), ONE_PLAYER),
        "blank before": (five_megabytes_of("\n") + ROSTER, "30,000 with the blank ones"),
        "wide blanks": (("," * 500 + "\n") * 9_000 + ROSTER, ONE_PLAYER),
        "wide spaces": ((" \t" * 250 + "\n") * 9_000 + ROSTER, ONE_PLAYER),
        "full": (ROSTER + ("a,b;c|d\t" * 60 + "\n") * 9_000, "200,000 filled cells"),
        "labels": (ROSTER + ",,Coach\n" * 9_000, "over 1,000 rows"),
        "json": (five_megabytes_of("["), "That is JSON"),
        "formatted rows": (with_rows(formatted), ONE_PLAYER),
        "unnumbered rows": (with_rows("<row/>" * 3_000_000), "too many blank cells"),
        "one long row": (with_rows(f"<row>{'<c/>' * 4_000_000}</row>"), "too many blank cells"),
        "far down": (with_rows(far_down), "30,000 with the blank ones"),
        "styles": (workbook("xl/styles.xml", "</cellXfs>", "<xf/>" * 500_000), "too many styles"),
        "namespace": (f'<team xmlns="{"u" * 200_000}">{tags}</team>', "long namespace"),
        "defaults": ('<!DOCTYPE team [<!ATTLIST a b CDATA "c">]><team/>', "default attributes"),
        "attributes": ("<team " + 'a="" ' * 500_000 + "/>", "far more XML"),
        "players": (f"<team>{'<player/>' * 99_000}</team>", "over 100 players"),
    }
    found = outcomes("roster", {name: data for name, (data, _) in cases.items()}, tmp_path)
    for name, (_, expected) in cases.items():
        assert re.search(expected, str(found[name])), (name, found[name])


def test_the_most_results_and_the_widest(tmp_path):
    header, row = "Date,Home,Away,Score", "2026-01-01,Reds,Blues,2-1"
    files = {
        "most": f"{header}\n" + f"{row}\n\n" * 10_000,
        "widest": f"{header}\n" + f"{row}{',xyz' * 96}\n" * 10_000,
    }
    assert outcomes("results", files, tmp_path) == {
        "most": 10_000,
        "widest": "That is more than 200,000 filled cells.",
    }


def test_a_blank_cell_keeps_its_place_where_cells_are_not_numbered():
    position = '<c t="inlineStr"><is><t>Blitzer</t></is></c>'
    listing = listing_in(with_rows(f'<row r="3"><c r="A3"/>{position}</row>'))
    assert [(each.name, each.position) for each in listing.players] == [
        ("Al", "Lineman"),
        ("", "Blitzer"),
    ]


def test_a_last_cell_may_end_in_a_line_break():
    listing = listing_in(b'Name,Position,Skills\nAl,Lineman,"Block\n"\n,,\n')
    assert listing.players[0].skills == ("Block",)
