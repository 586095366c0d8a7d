"""The match sheet: both rosters, the ground's rules and rolls, and the quick report's boxes."""

from dataclasses import replace

from django import forms

from matches.forms.quick import QuickReportForm, Section
from matches.models import Fixture
from pbbl.documents.pdf import Sheet
from pbbl.leagues.models import League
from pbbl.rules.dice import TWO_D6
from pbbl.rules.match import kick_off_table, takings
from pbbl.rules.match.casualties import RESULTS
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import gold
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums import weather
from pbbl.rules.stadiums.gate import fan_dice
from pbbl.rules.stadiums.reminders import by_moment
from pbbl.teams.sheet import players_table, staff_line
from stadiums.grounds import name_of

CASUALTY_LINES = 5


def match_sheet(
    league: League, fixture: Fixture, state: MatchState, form: QuickReportForm
) -> Sheet:
    sheet = Sheet(str(fixture), f"{league} · {fixture.season} · {fixture.billing}")
    for side in SIDES:
        _roster(sheet, state, side)
    _ground(sheet, state, name_of(fixture.home))
    _rolls(sheet, state)
    sheet.add_page()
    for section in form.sections:
        _boxes(sheet, section)
    return sheet


def _roster(sheet: Sheet, state: MatchState, side: Side) -> None:
    team = state.snapshot.team(side)
    sheet.heading(f"{team.name} ({team.roster.race.name}, {side})")
    money = f"Team value {gold(state.snapshot.team_value(side))} · Treasury {gold(team.treasury)}"
    sheet.paragraph(f"{money} · {staff_line(team.roster)}")
    players_table(sheet, state.side(side).players.values())


def _ground(sheet: Sheet, state: MatchState, name: str) -> None:
    venue = replace(state.snapshot.venue, other_rules=state.venue.other_rules)
    if venue.rules.stadiums:
        sheet.heading(f"{name}, {venue.seats:,} seats" if venue.seats else "A neutral ground")
    elif by_moment(venue):
        sheet.heading("House rules")
    else:
        return
    rows = [
        (moment if n == 0 else "", each.source, each.text)
        for moment, reminders in by_moment(venue).items()
        for n, each in enumerate(reminders)
    ]
    if rows:
        sheet.grid(("When", "What", "The rule"), rows, widths=(20, 15, 65))
    else:
        sheet.paragraph("Nothing here changes the match.")


def _rolls(sheet: Sheet, state: MatchState) -> None:
    rules = state.snapshot.rules
    sheet.heading("The rolls", room=75)

    def sky(total: int) -> str:
        if rules.stadiums:
            return str(weather.forecast(total, rules))
        return weather.NAMES[weather.core_weather(total, rules)]

    rows = [(str(n), sky(n), ": ".join(kick_off_table.TABLE[n])) for n in TWO_D6.totals]
    sheet.grid(("2D6", "Weather", "Kick-off"), rows, widths=(6, 24, 70))
    if rules.stadiums:
        sheet.paragraph(weather.severity_in_words(rules))
    for side in SIDES:
        fan_factor = state.snapshot.team(side).roster.fan_factor
        dice = str(fan_dice(fan_factor, rules))
        if rules.fans == "core":
            dice += f" + {fan_factor}"
        sheet.paragraph(f"Fans for {state.side(side).name}: {dice}, in thousands.")
    sheet.paragraph(f"Casualties, D68. {' · '.join(RESULTS.values())}.")
    sheet.paragraph(takings.IN_WORDS)


def _boxes(sheet: Sheet, section: Section) -> None:
    sheet.heading(section.title, section.note)
    if section.rows:
        labels = [str(each.label) for each in section.rows[0]]
        sheet.grid(labels, [[""] * len(labels)] * CASUALTY_LINES, is_for_writing=True)
    else:
        sheet.boxes([_label(each) for each in section.fields])


def _label(field: forms.BoundField) -> str:
    if field.name.startswith("stated_weather"):
        return f"{field.label}, and its severity"
    return str(field.label)
