"""Matching the lines of a results file to a season's teams and fixtures."""

from collections.abc import Sequence

from matches.models import Stage
from pbbl.competition.past_results.dated_figures import with_dates_undone
from pbbl.competition.past_results.dates import dates_of
from pbbl.competition.past_results.figures import with_order_settled
from pbbl.competition.past_results.fixtures import FixtureFinder, Placed
from pbbl.competition.past_results.kinds import treatments_of
from pbbl.competition.past_results.lines import Line
from pbbl.competition.queries import latest_table, stages_of
from pbbl.core.digests import digest
from pbbl.core.refusals import Refused
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import plain
from pbbl.leagues.models import League, Season
from pbbl.teams.models import Team


def table_of(season: Season) -> Stage:
    """Returns the stage that a season's imported results go into."""
    if stage := latest_table(stages_of(season).filter(competition__is_main=True)):
        return stage
    raise Refused(f"{season} has no table for them to go into. Draw it and start it first.")


def place(
    lines: Sequence[Line], season: Season, league: League, questions: ImportQuestions
) -> list[Placed]:
    """Returns each line with its teams and its fixture, or [] while a question is open."""
    stage = table_of(season)
    entries = stage.entries.select_related("team").defer("team__story").order_by("team__name")
    teams = [entry.team for entry in entries]
    firsts = {name: line.row for line in reversed(lines) for name in (line.away, line.home)}
    named = {name: _team(name, row, teams, questions) for name, row in reversed(firsts.items())}
    days = dates_of(lines, league.today(), questions)
    treatments = treatments_of(lines, questions)
    wanted = []
    for line in lines:
        home = named[line.home]
        away = named[line.away]
        if not (home and away):
            continue
        is_friendly = treatments[line.label] == "friendly"
        placed = Placed(
            line=with_dates_undone(with_order_settled(line, questions), questions),
            home=home,
            away=away,
            day=days.get(line.row),
            round=None if is_friendly else line.round,
            is_friendly=is_friendly,
            is_left_out=treatments[line.label] == "skip",
        )
        wanted.append(placed)
    if questions.open:
        return []
    found = FixtureFinder(stage, league.zone, questions).place(wanted)
    return [] if questions.open else found


def _team(name: str, row: int, teams: list[Team], questions: ImportQuestions) -> Team | None:
    fitting = [team for team in teams if team.name.casefold() == name.casefold()]
    fitting = fitting or [team for team in teams if plain(team.name) == plain(name)]
    if len(fitting) == 1:
        return fitting[0]
    options = {str(team.pk): team.name for team in teams} | {"skip": "Leave its matches out"}
    text = f"Row {row}: which team of this season is “{name[:40]}”?"
    likeliest = next((team.name for team in teams if plain(name) in plain(team.name)), name)
    answer = questions.choose(f"team-{digest(name)}", text, options, like=likeliest)
    return next((team for team in teams if str(team.pk) == answer), None)
