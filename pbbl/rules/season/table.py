"""The league table."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from pbbl.rules.settings import Rules
from pbbl.rules.values import Value

Outcome = Literal["win", "draw", "loss"]
FORM_LENGTH = 5


class Game(Value):
    """One team's side of a result. A forfeit has a score and no figures."""

    team: int
    opponent: int
    outcome: Outcome
    scored: int
    conceded: int
    touchdowns: int | None = None
    field_goals: int | None = None
    casualties: int | None = None


class Row(Value):
    team: int
    points: int
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    touchdowns: int
    field_goals: int
    casualties: int
    form: tuple[Outcome, ...]
    place: int = 0
    decided_by: str = ""  # The tie-break that set it apart from teams on the same points.

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def difference(self) -> int:
        return self.scored - self.conceded


class TieBreak(Value):
    name: str
    # Given a row and the points that it took from the teams still level with it. Higher wins.
    measure: Callable[[Row, int], int]


TIE_BREAKS = {
    "head_to_head": TieBreak("Head-to-head", lambda row, among_level: among_level),
    "score_difference": TieBreak("Score difference", lambda row, _: row.difference),
    "scored": TieBreak("Most scored", lambda row, _: row.scored),
    "fewest_conceded": TieBreak("Fewest conceded", lambda row, _: -row.conceded),
    "wins": TieBreak("Most wins", lambda row, _: row.won),
    "touchdowns": TieBreak("Most touchdowns", lambda row, _: row.touchdowns),
    "field_goals": TieBreak("Most field goals", lambda row, _: row.field_goals),
    "casualties": TieBreak("Most casualties", lambda row, _: row.casualties),
}


def outcome_of(scored: int, conceded: int) -> Outcome:
    return "win" if scored > conceded else "loss" if scored < conceded else "draw"


def points_for(game: Game, rules: Rules) -> int:
    return {"win": rules.win_points, "draw": rules.draw_points, "loss": rules.loss_points}[
        game.outcome
    ]


def table(teams: Sequence[int], games: Iterable[Game], rules: Rules) -> list[Row]:
    """Games come oldest first. Teams that nothing separates stay in the order given."""
    games_of: dict[int, list[Game]] = defaultdict(list)
    for game in games:
        games_of[game.team].append(game)

    def separate(level: list[Row], tie_breaks: Sequence[str]) -> Iterator[Row]:
        if len(level) == 1 or not tie_breaks:
            yield from level
            return
        tie_break, rivals = TIE_BREAKS[tie_breaks[0]], {row.team for row in level}

        def measure(row: Row) -> int:
            between = (game for game in games_of[row.team] if game.opponent in rivals)
            return tie_break.measure(row, sum(points_for(game, rules) for game in between))

        groups = _best_first(level, measure)
        for group in groups:
            marked = [row.but(decided_by=tie_break.name) for row in group]
            yield from separate(marked if len(groups) > 1 else group, tie_breaks[1:])

    rows = [_row(team, games_of[team], rules) for team in teams]
    levels = _best_first(rows, lambda row: row.points)
    ranked = (row for level in levels for row in separate(level, rules.tie_breaks))
    return [row.but(place=place) for place, row in enumerate(ranked, start=1)]


def _best_first(rows: list[Row], measure: Callable[[Row], int]) -> list[list[Row]]:
    ordered = sorted(rows, key=measure, reverse=True)
    return [list(group) for _, group in groupby(ordered, key=measure)]


def _row(team: int, games: list[Game], rules: Rules) -> Row:
    outcomes = [game.outcome for game in games]
    return Row(
        team=team,
        points=sum(points_for(game, rules) for game in games),
        won=outcomes.count("win"),
        drawn=outcomes.count("draw"),
        lost=outcomes.count("loss"),
        scored=sum(game.scored for game in games),
        conceded=sum(game.conceded for game in games),
        touchdowns=sum(game.touchdowns or 0 for game in games),
        field_goals=sum(game.field_goals or 0 for game in games),
        casualties=sum(game.casualties or 0 for game in games),
        form=tuple(outcomes[-FORM_LENGTH:]),
    )
