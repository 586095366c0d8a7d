"""One made-up team, as each kind of file would hold it."""

import csv
from io import BytesIO, StringIO
from pathlib import Path

from openpyxl import Workbook

NAME = "Åsa's Bräwlers & Co"
FACTS = [
    ["Team", NAME],
    ["Race", "Khemri"],
    ["Re-rolls", "3"],
    ["Fan Factor", "11"],
    ["Cheerleaders", "1"],
    ["Treasury", "50,000"],
]
HEADER = ["No", "Name", "Position", "Skills", "Injuries", "MNG", "SPP"]
PLAYERS = [
    ["1", "D'Örk", "Blitz-Ra", "Side Step, +1 MA", "", "", "17"],
    ["2", "Dusty", "Tomb Guardian", "Guard", "-1 AV, NI", "yes", "6"],
    *([str(n), f"Bones {n}", "Skeleton", "", "", "", "0"] for n in range(3, 12)),
]
ROWS = [*FACTS, [], HEADER, *PLAYERS]
# 150k for D'Örk, nine Skeletons and a journeyman at 40k, 210k of re-rolls, 120k of fans and staff.
RIGHT_ANSWER = {
    "name": NAME,
    "race": "Khemri",
    "players": 11,
    "missing_next_game": 1,
    "journeymen": 1,
    "rerolls": 3,
    "fan_factor": 11,
    "treasury": 50_000,
    "team_value": 880_000,
}

_FUMBBL_SKELETONS = "".join(
    f'<player status="Active" nr="{n}"><name>Bones {n}</name><position>Skeleton Lineman</position>'
    "<injuryList><injury>Groin Strain (MNG)</injury></injuryList></player>"
    for n in range(3, 12)
)
FUMBBL = f"""<?xml version="1.0" encoding="UTF-8"?>
<team id="1"><name>Åsa's Bräwlers &amp; Co</name><rosterId>51</rosterId><reRolls>3</reRolls>
<fanFactor>11</fanFactor><cheerleaders>1</cheerleaders><treasury>50000</treasury>
<player status="Active" nr="1"><name>D'Örk</name><position>Anointed Blitzer</position>
<playerStatistics currentSpps="17"/><skillList><skill>Side Step</skill><skill>+MA</skill>
</skillList></player>
<player status="Active" nr="2"><name>Dusty</name><positionId>khemri.tombguardian</positionId>
<playerStatistics currentSpps="6"/><skillList><skill>Guard</skill></skillList><injuryList>
<injury>Cracked (-AV)</injury><injury recovering="true">Sore (NI)</injury></injuryList></player>
{_FUMBBL_SKELETONS}
<player status="journeyman" nr="17"><name>Temp</name><position>Skeleton</position></player>
</team>"""

_OBBLM_SKELETONS = "".join(
    f'<player number="{n}"><name>Bones {n}</name><position>Skeleton</position><skills>'
    f"<skill>Regeneration</skill>{'<skill>Loner</skill>' * (n == 12)}</skills></player>"
    for n in range(3, 13)
)
OBBLM = f"""<?xml version="1.0" encoding="UTF-8"?><?xml-stylesheet type="text/xsl" href="t.xsl"?>
<team><name>Åsa's Bräwlers &amp; Co</name><race>Khemri</race><rerolls>3</rerolls>
<fanfactor>11</fanfactor><cheerleaders>1</cheerleaders><apothecary>false</apothecary>
<treasury>50000</treasury><players>
<player number="1"><name>D'Örk</name><position>Blitz-Ra</position><ma>7</ma><spp>17</spp><skills>
<skill>Block</skill><skill>Side Step</skill><skill>+1 Ma</skill></skills><injured>false</injured>
</player>
<player number="2"><name>Dusty</name><position>Tomb Guardian</position><av>8</av><spp>6</spp>
<skills><skill>Guard</skill></skills><nigglings>1</nigglings><injured>true</injured></player>
{_OBBLM_SKELETONS}</players></team>"""


def sample(name):
    """One of the small files beside the tests, each in the shape of a real one."""
    return (Path(__file__).parent / "samples" / name).read_bytes()


def as_text(rows=ROWS, delimiter=","):
    csv.writer(text := StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(c) if isinstance(c, str) and c.isdigit() else c for c in row])
    book.save(file := BytesIO())
    return file.getvalue()
