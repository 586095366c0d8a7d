"""A team's roster sheet as a PDF: its players, its staff and its ground."""

from pbbl.documents.pdf import Sheet
from pbbl.leagues.models import League
from pbbl.rules.money import gold
from pbbl.rules.stadiums.ground import TRACKS, ground_status
from pbbl.rules.stadiums.necromancers import has_necromancer
from pbbl.rules.teams.skills import as_played
from pbbl.teams.models import Team
from pbbl.teams.rosters import roster_of
from pbbl.teams.sheet import players_table, staff_line
from stadiums.drawing import draw
from stadiums.grounds import ground_of, name_of
from stadiums.team_values import team_value_of


def roster_sheet(league: League, team: Team) -> Sheet:
    rules = league.rules
    roster = roster_of(team)
    status = ground_status(ground_of(team), rules)
    sheet = Sheet(team.name, f"{league} · {team.race.name} · coached by {team.coach}")
    value = team_value_of(team, rules)
    facts = [f"Team value {gold(value)}", f"Treasury {gold(team.treasury)}", staff_line(roster)]
    if team.building_fund:
        facts.append(f"Building fund {gold(team.building_fund)}")
    if has_necromancer(team.race, status):
        facts.append("Necromancer 1")
    sheet.paragraph(" · ".join(facts))
    players_table(sheet, [as_played(each, rules) for each in roster.squad], with_values=True)
    if any(change for each in roster.squad for _, _, change in each.stats):
        sheet.paragraph("* Changed since he was signed.")
    if not rules.stadiums:
        return sheet
    sheet.heading(f"{name_of(team)}, {status.seats:,} seats")
    sheet.drawing(draw(status, team, rules), width=110)
    if rules.pitch_condition:
        sheet.paragraph(
            "The pitch: " + ", ".join(f"{t} {status.pitch.level(t)}" for t in TRACKS) + "."
        )
    if rows := [(e.name, str(e.piece.age), e.fault or e.upgrade.effect) for e in status.pieces]:
        sheet.grid(("Piece", "Age", "What it does"), rows, widths=(22, 5, 73))
    return sheet
