"""The league table."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal

from pbbl.rules.settings import Rules
from pbbl.rules.values import Value

Outcome = Literal["win", "draw", "loss"]
FORM_LENGTH = 5
FORFEIT_SCORE = 2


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
    is_forfeit: bool = False
    bonus_points: int = 0  # From the league's own rules.


class Entrant(Value):
    """A team's entry in a season."""

    team: int
    division: str = ""
    has_left: bool = False
    adjustment: int = 0  # League points given or taken by the commissioner.


class Row(Value):
    """One team's line of the table."""

    team: int
    division: str
    has_left: bool
    points: int
    extra_points: int  # The part of them that is bonuses, penalties and rulings.
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    touchdowns: int
    field_goals: int
    casualties: int
    form: tuple[Outcome, ...]
    place: int = 0  # In its division.
    seed: int = 0  # In the whole league.
    decided_by: str = ""  # The tie-break that set it apart from teams on the same points.

    @property
    def played(self) -> int:
        """The number of games played, forfeits included."""
        return self.won + self.drawn + self.lost

    @property
    def difference(self) -> int:
        """The points scored less the points conceded."""
        return self.scored - self.conceded


class TieBreak(Value):
    """A way to separate teams that are level on league points."""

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
    """Returns the outcome for the side that scored and conceded those points."""
    if scored == conceded:
        return "draw"
    return "win" if scored > conceded else "loss"


def forfeit(team: int, opponent: int, winner: int | None) -> Game:
    """Returns one team's side of a forfeit. With no winner it is a loss for both."""
    return Game(
        team=team,
        opponent=opponent,
        outcome="win" if winner == team else "loss",
        scored=FORFEIT_SCORE if winner == team else 0,
        conceded=FORFEIT_SCORE if winner == opponent else 0,
        is_forfeit=True,
    )


def _points(game: Game, rules: Rules) -> int:
    by_outcome = {"win": rules.win_points, "draw": rules.draw_points, "loss": rules.loss_points}
    return 0 if game.is_forfeit and game.outcome == "loss" else by_outcome[game.outcome]


def _extra_points(game: Game, rules: Rules) -> int:
    if game.is_forfeit:
        return -rules.forfeit_penalty if game.outcome == "loss" else 0
    extra = game.bonus_points
    if game.conceded - game.scored == 1:
        extra += rules.close_loss_bonus
    if game.conceded == 0:
        extra += rules.clean_sheet_bonus
    if game.scored >= rules.scoring_bonus_from:
        extra += rules.scoring_bonus
    if (game.casualties or 0) >= rules.casualty_bonus_from:
        extra += rules.casualty_bonus
    return extra


def how_it_is_ranked(rules: Rules) -> str:
    """Returns the league's points and tie-breaks in words, to show under its table."""
    points = {
        "a win": rules.win_points,
        "a draw": rules.draw_points,
        "a loss": rules.loss_points,
        "losing by one": rules.close_loss_bonus,
        "conceding nothing": rules.clean_sheet_bonus,
        f"scoring {rules.scoring_bonus_from} or more": rules.scoring_bonus,
        f"{rules.casualty_bonus_from} or more casualties": rules.casualty_bonus,
    }
    earned = ", ".join(f"{worth} for {what}" for what, worth in points.items() if worth)
    breaks = ", ".join([*(TIE_BREAKS[key].name.lower() for key in rules.tie_breaks), "older team"])
    told = f"Points: {earned or 'none'}. Tie-breaks, in order: {breaks}."
    if "head_to_head" in rules.tie_breaks:
        told += " Head-to-head counts once all the level teams have met."
    return told


def table(entrants: Sequence[Entrant], games: Iterable[Game], rules: Rules) -> list[Row]:
    """Returns the table's rows by division, then place. Games come oldest first.

    The older team has the lower id, and wins what nothing else decides. Leavers come last. Seeds go
    to the divisions' leaders first, then to their runners-up, and so on.
    """
    games_of: dict[int, list[Game]] = defaultdict(list)
    for game in games:
        games_of[game.team].append(game)
    rows = [_row(entrant, games_of[entrant.team], rules) for entrant in entrants]
    rows.sort(key=lambda row: row.team)

    placed = []
    for division in sorted({row.division for row in rows}, key=str.casefold):
        members = [row for row in rows if row.division == division]
        for place, row in enumerate(_ranked(members, games_of, rules), start=1):
            placed.append(row.but(place=place))
    seeded: list[Row] = []
    for place in range(1, len(rows) + 1):
        seeded += _ranked([row for row in placed if row.place == place], games_of, rules)
    seeded.sort(key=lambda row: row.has_left)
    seeds = {row.team: seed for seed, row in enumerate(seeded, start=1)}
    return [row.but(seed=seeds[row.team]) for row in placed]


def _ranked(rows: list[Row], games_of: Mapping[int, list[Game]], rules: Rules) -> Iterator[Row]:
    def separate(level: list[Row], tie_breaks: Sequence[str]) -> Iterator[Row]:
        if len(level) == 1 or not tie_breaks:
            yield from level
            return
        tie_break = TIE_BREAKS[tie_breaks[0]]
        rivals = {row.team for row in level}

        between = {
            team: [game for game in games_of[team] if game.opponent in rivals] for team in rivals
        }
        all_met = all(
            len({game.opponent for game in games}) == len(rivals) - 1 for games in between.values()
        )

        def measure(row: Row) -> int:
            among_level = sum(_points(game, rules) for game in between[row.team]) if all_met else 0
            return tie_break.measure(row, among_level)

        groups = _best_first(level, measure)
        for group in groups:
            # Named only for a team that it set apart from all the others.
            decided = [group[0].but(decided_by=tie_break.name)] if len(group) == 1 else group
            # Those still level after a split start again, so that their own match can decide.
            yield from separate(decided, rules.tie_breaks if len(groups) > 1 else tie_breaks[1:])

    for has_left in (False, True):
        section = [row for row in rows if row.has_left == has_left]
        for level in _best_first(section, lambda row: row.points):
            yield from separate(level, rules.tie_breaks)


def _best_first(rows: list[Row], measure: Callable[[Row], int]) -> list[list[Row]]:
    ordered = sorted(rows, key=measure, reverse=True)
    return [list(group) for _, group in groupby(ordered, key=measure)]


def _row(entrant: Entrant, games: list[Game], rules: Rules) -> Row:
    outcomes = [game.outcome for game in games]
    extra = entrant.adjustment + sum(_extra_points(game, rules) for game in games)
    return Row(
        team=entrant.team,
        division=entrant.division,
        has_left=entrant.has_left,
        points=extra + sum(_points(game, rules) for game in games),
        extra_points=extra,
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
