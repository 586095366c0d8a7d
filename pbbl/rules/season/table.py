"""The table of a stage."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import Literal

from pbbl.rules.season.terms import POINTS, Terms
from pbbl.rules.season.tie_breaks import FIGURES, TIE_BREAKS, Figures
from pbbl.rules.settings import Rules
from pbbl.rules.values import Value
from pbbl.rules.words import counted, signed, uncapitalised

Outcome = Literal["win", "draw", "loss"]
FORM_LENGTH = 5
# The figures of a `Row` that are counted from results.
COUNTS = (
    "points",
    "won",
    "drawn",
    "lost",
    "scored",
    "conceded",
    "touchdowns",
    "field_goals",
    "casualties",
)

_USUAL = Terms()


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
    kills: int | None = None
    completions: int | None = None
    interceptions: int | None = None
    title: str = ""  # Of its fixture, such as "Derby".
    terms: Terms = _USUAL  # Its fixture's own.


class Entrant(Value):
    """A team's entry in a stage."""

    team: int
    division: str = ""
    has_left: bool = False
    adjustment: int = 0  # League points given or taken by the commissioner.
    carried: int = 0  # League points from the stage before.
    byes: int = 0  # In a Swiss stage, where each is worth a win.
    standings: dict[str, int] = {}  # Its Elo, Fan Factor and team value, if a tie-break needs them.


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
    is_short: bool = False  # Of the matches that it needs to qualify.
    notes: tuple[str, ...] = ()  # Why its points are not just those of its results.
    standings: dict[str, int] = {}  # As its entrant had them.
    unknown: tuple[str, ...] = ()  # The figures that a table from elsewhere did not give.

    @property
    def played(self) -> int:
        """The number of games played, forfeits included."""
        return self.won + self.drawn + self.lost

    @property
    def difference(self) -> int:
        """The points scored less the points conceded."""
        return self.scored - self.conceded

    @property
    def shown(self) -> dict[str, str]:
        """Its figures as a table prints them, with a dash for each that is not known."""
        counts = ("played", "won", "drawn", "lost", "touchdowns", "field_goals", "casualties")
        found = {name: str(getattr(self, name)) for name in counts}
        found["difference"] = signed(self.difference)
        found["points"] = signed(self.points) if self.points < 0 else str(self.points)
        return found | dict.fromkeys(self.unknown, "–")

    @property
    def share(self) -> Fraction:
        """The share of its games that it won, with a draw as half."""
        return Fraction(2 * self.won + self.drawn, 2 * self.played or 1)

    @property
    def average(self) -> Fraction:
        """Its league points for each game."""
        return Fraction(self.points, self.played or 1)

    @property
    def share_shown(self) -> str:
        """The share as a table prints it, such as "87.5%"."""
        return f"{float(self.share):.1%}"

    @property
    def average_shown(self) -> str:
        """The average as a table prints it, such as "2.25"."""
        return f"{float(self.average):.2f}"


def outcome_of(scored: int, conceded: int) -> Outcome:
    """Returns the outcome for the side that scored and conceded those points."""
    if scored == conceded:
        return "draw"
    return "win" if scored > conceded else "loss"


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


def how_it_is_ranked(rules: Rules, terms: Terms = _USUAL) -> str:
    """Returns the points, the ranking and the tie-breaks in words, to show under a table."""
    rules = terms.applied_to(rules)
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
    breaks = [*(uncapitalised(TIE_BREAKS[key].name) for key in rules.tie_breaks), "older team"]
    ranking = {
        "points": "",
        "share": " Ranked by share of wins, with a draw as half.",
        "average": " Ranked by points a match.",
        "best": f" Only the best {counted(terms.best_results, 'result')} count.",
    }[terms.ranking]
    told = f"Points: {earned or 'none'}.{ranking} Tie-breaks, in order: {', '.join(breaks)}."
    if "head_to_head" in rules.tie_breaks:
        told += " Head-to-head counts once all the level teams have met."
    return told


def table(
    entrants: Sequence[Entrant],
    games: Iterable[Game],
    rules: Rules,
    terms: Terms = _USUAL,
    *,
    to_qualify: int = 0,
) -> list[Row]:
    """Returns the table's rows by division, then place. Games come oldest first.

    The older team has the lower id, and wins what nothing else decides. Leavers come last. Seeds go
    to the divisions' leaders first, then to their runners-up, and so on. A team that is short of
    the matches `to_qualify` keeps its place, and is marked.
    """
    ranker = _Ranker(entrants, games, terms.applied_to(rules), terms)
    rows = [ranker.row(entrant) for entrant in sorted(entrants, key=lambda each: each.team)]
    rows = [row.but(is_short=row.played < to_qualify) for row in rows]

    placed = []
    for division in sorted({row.division for row in rows}, key=str.casefold):
        members = [row for row in rows if row.division == division]
        for place, row in enumerate(ranker.ranked(members), start=1):
            placed.append(row.but(place=place))
    seeded: list[Row] = []
    for place in range(1, len(rows) + 1):
        seeded += ranker.ranked([row for row in placed if row.place == place])
    seeded.sort(key=lambda row: row.has_left)
    seeds = {row.team: seed for seed, row in enumerate(seeded, start=1)}
    return [row.but(seed=seeds[row.team]) for row in placed]


class _Ranker:
    def __init__(
        self, entrants: Sequence[Entrant], games: Iterable[Game], rules: Rules, terms: Terms
    ) -> None:
        self.rules = rules
        self.terms = terms
        self.games: dict[int, list[Game]] = defaultdict(list)
        self.figures: dict[int, Figures] = defaultdict(Figures)
        for entrant in entrants:
            self.figures[entrant.team].own.update(entrant.standings)
        for game in games:
            self.games[game.team].append(game)
            own = self.figures[game.team].own
            against = self.figures[game.opponent].against
            own["wins"] += game.outcome == "win"
            for key in ("scored", *FIGURES):
                if count := getattr(game, key):
                    own[key] += count
                    against[key] += count

    def _rules_of(self, game: Game) -> Rules:
        return self.rules if game.terms == _USUAL else game.terms.applied_to(self.rules)

    def _worth(self, game: Game) -> tuple[int, int]:
        """Returns all the league points that the game earns, and those of them that are extra."""
        rules = self._rules_of(game)
        extra = _extra_points(game, rules)
        return _points(game, rules) + extra, extra

    def row(self, entrant: Entrant) -> Row:
        games = self.games[entrant.team]
        outcomes = Counter(game.outcome for game in games)
        own = self.figures[entrant.team].own
        worths = [self._worth(game) for game in games]
        worths += [(self.rules.win_points, 0)] * entrant.byes
        if self.terms.ranking == "best":
            worths = sorted(worths, reverse=True)[: self.terms.best_results]
        return Row(
            team=entrant.team,
            division=entrant.division,
            has_left=entrant.has_left,
            points=entrant.carried + entrant.adjustment + sum(points for points, _ in worths),
            extra_points=entrant.adjustment + sum(extra for _, extra in worths),
            won=outcomes["win"],
            drawn=outcomes["draw"],
            lost=outcomes["loss"],
            scored=own["scored"],
            conceded=sum(game.conceded for game in games),
            touchdowns=own["touchdowns"],
            field_goals=own["field_goals"],
            casualties=own["casualties"],
            form=tuple(game.outcome for game in games[-FORM_LENGTH:]),
            notes=tuple(self._notes(entrant)),
            standings=entrant.standings,
        )

    def _notes(self, entrant: Entrant) -> Iterator[str]:
        if entrant.carried:
            yield f"{counted(entrant.carried, 'point')} carried over"
        if entrant.byes:
            worth = counted(entrant.byes * self.rules.win_points, "point")
            yield f"{worth} for {counted(entrant.byes, 'bye')}"
        for game in self.games[entrant.team]:
            if game.terms != _USUAL and any(getattr(game.terms, e) is not None for e in POINTS):
                points, _ = self._worth(game)
                title = game.title or "A match on its own terms"
                yield f"{title}: {counted(points, 'point')} for a {game.outcome}"

    def ranked(self, rows: list[Row]) -> Iterator[Row]:
        figure = self.terms.ranking if self.terms.ranking in ("share", "average") else "points"
        for has_left in (False, True):
            section = [row for row in rows if row.has_left == has_left]
            for level in _best_first(section, lambda row: getattr(row, figure)):
                yield from self._separated(level, self.rules.tie_breaks)

    def _separated(self, level: list[Row], tie_breaks: Sequence[str]) -> Iterator[Row]:
        if len(level) == 1 or not tie_breaks:
            yield from level
            return
        tie_break = TIE_BREAKS[tie_breaks[0]]
        taken = self._points_among({row.team for row in level})

        def measure(row: Row) -> int:
            figures = replace(self.figures[row.team], among_the_level=taken.get(row.team, 0))
            return tie_break.measure(figures)

        groups = _best_first(level, measure)
        # Those still level after a split start again, so that their own match can decide.
        still_to_try = self.rules.tie_breaks if len(groups) > 1 else tie_breaks[1:]
        for group in groups:
            # Named only for a team that it set apart from all the others.
            decided = [group[0].but(decided_by=tie_break.name)] if len(group) == 1 else group
            yield from self._separated(decided, still_to_try)

    def _points_among(self, rivals: set[int]) -> Mapping[int, int]:
        """Returns what each took from the others, or nothing until they have all met."""
        taken = {}
        for team in rivals:
            games = [game for game in self.games[team] if game.opponent in rivals]
            if len({game.opponent for game in games}) < len(rivals) - 1:
                return {}
            taken[team] = sum(_points(game, self._rules_of(game)) for game in games)
        return taken


def _best_first(rows: list[Row], measure: Callable[[Row], int | Fraction]) -> list[list[Row]]:
    ordered = sorted(rows, key=measure, reverse=True)
    return [list(group) for _, group in groupby(ordered, key=measure)]
