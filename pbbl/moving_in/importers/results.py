"""The results of past seasons, with their scorers where those are known."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

from pbbl.competition.past_results.dated_figures import with_dates_undone
from pbbl.competition.past_results.dates import dates_of
from pbbl.competition.past_results.figures import with_order_settled
from pbbl.competition.past_results.kinds import kind_named_in
from pbbl.competition.past_results.lines import Line
from pbbl.competition.past_results.reading import table_of_results
from pbbl.documents.sheets.files import Unreadable
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import is_blank, synonyms
from pbbl.leagues.models import League
from pbbl.moving_in.importers.past_seasons import PastImporter
from pbbl.moving_in.importing import Cells, Reading, Step, Upload, cells_of
from pbbl.moving_in.names import Finder, Maker, PlayerName, TeamName, key_of
from pbbl.moving_in.past import HEADINGS, Occasion, PastResult, occasion_in
from pbbl.rules.sides import SIDES
from pbbl.rules.values import Value

_MORE = HEADINGS | synonyms(
    winner="Winner, Won by",
    **{
        f"{side}_{what}": f"{side} {what}, {what} {side}, {side} {what.removesuffix('s')}"
        for side in SIDES
        for what in ("scorers", "race", "coach")
    },
)
_TIMES = re.compile(r"(.+?) (?:[x×] ?([0-9]{1,2})|\(([0-9]{1,2})\)|([1-9]))", re.I)
_MOST_SCORERS = 99


class ResultRow(Value):
    occasion: Occasion
    line: Line
    teams: tuple[TeamName, TeamName]
    scorers: tuple[list[str], list[str]]
    division: str
    winner: str


class ResultImporter(PastImporter[ResultRow, PastResult]):
    key = "results"
    title = "Past results"
    about = (
        "A row for each match of a past season. A round such as Final makes it a knock-out match. "
        "Scorers are written like “Grug 2, Snik”. Teams that no longer exist come in as retired."
    )
    unit = ("result", "results")
    reading = Reading[ResultRow]
    stored = PastResult
    template = (
        [
            *("Season", "Competition", "Round", "Date", "Home", "Away", "Home score", "Away score"),
            *("Home scorers", "Away scorers", "Winner", "Home race", "Away race"),
        ],
        [
            1,
            "League",
            1,
            "2016-09-14",
            "Example Rovers",
            "Old Examples",
            2,
            1,
            "Example One 2",
            "",
            "",
            "Human",
            "Dwarf",
        ],
        [
            1,
            "Cup",
            "Final",
            "",
            "Old Examples",
            "Example Rovers",
            1,
            1,
            "",
            "",
            "Old Examples",
            "Dwarf",
            "Human",
        ],
    )

    def read(self, uploads: Sequence[Upload]) -> Reading[ResultRow]:
        table, lines, remarks = table_of_results(uploads[0].data, _MORE)
        if "season" not in table.columns:
            raise Unreadable(f"Row {table.header.number} has no heading for the season.")
        cells = {each.number: each for each in cells_of(table, repeated=["season", "competition"])}
        return Reading(
            [_row(line, cells[line.row]) for line in lines], remarks.notes, remarks.warnings
        )

    def look_up(
        self, rows: Sequence[ResultRow], league: League, questions: ImportQuestions
    ) -> list[Step]:
        finder = Finder(league, questions)
        days = dates_of([row.line for row in rows], league.today(), questions)
        for team in sorted(
            (team for row in rows for team in row.teams), key=lambda team: not team.race
        ):
            finder.team(team)  # First by a row that gives its race, if any does.
        steps = []
        for row in rows:
            line = with_dates_undone(with_order_settled(row.line, questions), questions)
            home, away = map(finder.team, row.teams)
            kind = None if line.is_label_a_remark else kind_named_in(line.label)
            result = PastResult(
                occasion=row.occasion,
                teams=(home, away),
                score=line.score,
                casualties=line.casualties,
                deaths=line.deaths,
                gate=line.gate,
                day=days[line.row].isoformat() if line.row in days else "",
                round=line.round,
                title=line.label[:20] if kind == "playoff" else "",
                is_friendly=kind == "friendly",
                division=row.division,
                scorers=(
                    [finder.player(home, PlayerName(name)) for name in row.scorers[0]],
                    [finder.player(away, PlayerName(name)) for name in row.scorers[1]],
                ),
                winner=_winner(row, line.score),
            )
            steps.append(_step(result, line.row))
        return steps

    def subject(self, row: PastResult) -> Hashable:
        teams = tuple(team.identity for team in row.teams)
        when = row.round or row.title or row.day
        return row.occasion.identity, teams, row.score, row.is_friendly, when

    def judged(self, step: Step, earlier: PastResult | None, *, is_repeated: bool) -> Step:
        """A second row like another is a second match, since two teams may repeat a score."""
        if earlier and _details(earlier) != _details(step.what):
            return step.but(problem="It is here with other details. Take that import back first.")
        return step.but(is_known=earlier is not None)

    def made(self, row: PastResult, maker: Maker) -> PastResult:
        teams = [maker.team(team) for team in row.teams]
        scorers = (
            [maker.player(team.id, each) for each in own]
            for team, own in zip(teams, row.scorers, strict=True)
        )
        return row.but(teams=tuple(teams), scorers=tuple(scorers))


def _details(result: PastResult) -> object:
    scorers = [sorted(key_of(each.name) for each in own) for own in result.scorers]
    return result.day, result.gate, result.casualties, result.deaths, result.winner, scorers


def _row(line: Line, cells: Cells) -> ResultRow:
    return ResultRow(
        occasion=occasion_in(cells),
        line=line,
        teams=(
            TeamName(cells["home"], cells["home_race"], cells["home_coach"]),
            TeamName(cells["away"], cells["away_race"], cells["away_coach"]),
        ),
        scorers=(_scorers(cells, "home_scorers"), _scorers(cells, "away_scorers")),
        division=cells["division"][:20],
        winner=cells["winner"],
    )


def _scorers(cells: Cells, key: str) -> list[str]:
    names: list[str] = []
    for item in map(str.strip, re.split(r"[,;\n]", cells.by_key.get(key, ""))):
        several = _TIMES.fullmatch(item)
        if several:
            names += [several[1]] * int(several[2] or several[3] or several[4])
        elif not is_blank(item):
            names.append(item)
        if len(names) > _MOST_SCORERS:
            raise Unreadable(f"Row {cells.number} has over {_MOST_SCORERS} touchdowns for a team.")
    return names


def _winner(row: ResultRow, score: tuple[int, int]) -> int | None:
    if score[0] != score[1]:
        return int(score[1] > score[0])
    named = (
        n for n, side in enumerate(SIDES) if key_of(row.winner) in (side, key_of(row.teams[n].name))
    )
    return next(named, None)


def _step(result: PastResult, number: int) -> Step:
    home, away = result.teams
    kind = "A friendly" if result.is_friendly else result.title
    scorers = (
        f"{each.name}{f' {times}' if times > 1 else ''}{'' if each.id else ' (a former player)'}"
        for own in result.scorers
        for each, times in Counter(own).items()
    )
    details = (f"Row {number}", str(result.occasion), kind, result.day, ", ".join(scorers))
    problem = ""
    if home.identity == away.identity:
        problem = f"{home.name} cannot play themselves."
    elif any(len(own) > score for own, score in zip(result.scorers, result.score, strict=True)):
        problem = "It names more scorers than the score allows."
    return Step(
        f"{home.name} {result.score[0]}–{result.score[1]} {away.name}",
        result,
        detail=" · ".join(filter(None, details)),
        problem=problem,
    )
