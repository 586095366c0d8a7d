"""Finding each result its fixture. Where the file and the draw disagree, it asks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Self
from zoneinfo import ZoneInfo

from django.db.models import Q

from matches.models import Fixture, Stage
from pbbl.competition.past_results.lines import Line
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.teams.models import Team

_SIDES = {"file": "Go by the file", "draw": "Go by the draw"}
_ROUNDS = {"file": "Move each fixture to the file's round", "draw": "Keep the draw's rounds"}


@dataclass(frozen=True)
class Placed:
    """A result as it will be stored. Only `line` has it as the file wrote it."""

    line: Line
    home: Team
    away: Team
    day: date | None
    round: int | None
    is_friendly: bool = False
    fixture: Fixture | None = None  # None in open play, where one is made for it.
    is_turned: bool = False  # The file has the away team first.
    is_known: bool = False
    is_left_out: bool = False
    problem: str = ""

    @property
    def is_new(self) -> bool:
        return not (self.is_known or self.is_left_out or self.problem)

    @property
    def figures(self) -> Line:
        """The line, with each pair of figures in the order of `home` and `away`."""
        line = self.line
        if not self.is_turned:
            return line
        return line.but(
            score=line.score[::-1], casualties=line.casualties[::-1], deaths=line.deaths[::-1]
        )

    @property
    def differences(self) -> list[str]:
        """Each way in which it departs from the file or changes the draw."""
        if self.fixture is None:
            return []
        found = []
        if self.is_turned:
            found.append(f"The file has {self.away} at home.")
        if self.fixture.home_id != self.home.pk:
            found.append("Its fixture's home side is swapped.")
        if self.line.round and self.round != self.line.round:
            found.append(f"The file says round {self.line.round}.")
        if self.fixture.round and self.round != self.fixture.round:
            found.append(f"Its fixture moves from round {self.fixture.round}.")
        return found

    def as_drawn(self, fixture: Fixture) -> Self:
        """Returns this result placed in that fixture, which keeps its sides and its round."""
        placed = replace(self, fixture=fixture, round=fixture.round or self.round)
        if fixture.home_id == self.home.pk:
            return placed
        return replace(placed, home=self.away, away=self.home, is_turned=True)


class FixtureFinder:
    def __init__(self, stage: Stage, zone: ZoneInfo, questions: ImportQuestions) -> None:
        self.stage = stage
        self.season = stage.competition.season
        self.zone = zone
        self.questions = questions
        self.taken: set[int] = set()
        self.meetings: dict[tuple[bool, frozenset[int]], list[Fixture]] = defaultdict(list)
        fixtures = self.season.fixtures.filter(Q(stage=stage) | Q(stage=None))
        fixtures = fixtures.exclude(status=Fixture.Status.CANCELLED)
        for each in (
            fixtures.select_related("result").defer("result__report").order_by("round", "id")
        ):
            self.meetings[each.stage_id is None, frozenset((each.home_id, each.away_id))].append(
                each
            )

    def place(self, results: Sequence[Placed]) -> list[Placed]:
        """Finds each result's fixture. Those that agree with the draw get first choice."""
        placed = {}
        for wanted in sorted(results, key=lambda each: each.round is None):
            if found := self._as_written(wanted):
                placed[wanted.line.row] = self._take(found)
        rest = [each for each in results if each.line.row not in placed]
        for wanted in sorted(rest, key=lambda each: bool(self._in_its_round(each))):
            placed[wanted.line.row] = self._take(self._against_the_draw(wanted))
        return [placed[each.line.row] for each in results]

    def _take(self, placed: Placed) -> Placed:
        if placed.fixture:
            self.taken.add(placed.fixture.pk)
        return placed

    def _all_meetings(self, wanted: Placed) -> list[Fixture]:
        return self.meetings[wanted.is_friendly, frozenset((wanted.home.pk, wanted.away.pk))]

    def _free(self, wanted: Placed) -> list[Fixture]:
        return [each for each in self._all_meetings(wanted) if each.pk not in self.taken]

    def _in_its_round(self, wanted: Placed) -> list[Fixture]:
        return [each for each in self._free(wanted) if wanted.round and each.round == wanted.round]

    def _is_drawn(self, wanted: Placed) -> bool:
        return not wanted.is_friendly and self.stage.kind != "open"

    def _as_written(self, wanted: Placed) -> Placed | None:
        if wanted.is_left_out:
            return wanted
        if wanted.home == wanted.away:
            return replace(wanted, problem=f"{wanted.home} cannot play themselves.")
        fitting = [
            each
            for each in self._free(wanted)
            if each.home_id == wanted.home.pk
            and (None in (wanted.round, each.round) or each.round == wanted.round)
        ]
        if known := self._known_among(fitting, wanted):
            return known
        if fixture := _first_open(fitting):
            return wanted.as_drawn(fixture)
        return None if self._is_drawn(wanted) else wanted

    def _against_the_draw(self, wanted: Placed) -> Placed:
        in_round = self._in_its_round(wanted)
        if known := self._known_among(in_round, wanted):
            return known
        free = self._free(wanted)
        with_its_sides = [each for each in free if each.home_id == wanted.home.pk]
        known = self._known_among([*with_its_sides, *free], wanted)
        has_a_home_leg = any(each.home_id == wanted.home.pk for each in self._all_meetings(wanted))
        if has_a_home_leg and (fixture := _first_open(in_round)):
            return self._round_or_sides(wanted, fixture, known, _first_open(with_its_sides))
        fixture = _first_open(with_its_sides if has_a_home_leg else [*in_round, *free])
        if known and not (fixture and known.is_turned):
            return known
        if fixture is None:
            reason = "is not a fixture"
            if self._all_meetings(wanted):
                reason = "is being played or has another result"
            problem = f"{wanted.home} v {wanted.away} {reason} in {self.season}."
            return replace(wanted, problem=problem)
        if in_round and fixture not in in_round:
            return self._another_leg(wanted, fixture)
        return self._by_the_file_or_the_draw(wanted, fixture)

    def _round_or_sides(
        self, wanted: Placed, in_round: Fixture, known: Placed | None, other_leg: Fixture | None
    ) -> Placed:
        """Asks which match is meant, where its round has the teams the other way round."""
        choices = {}
        if known:
            choices["known"] = (f"Here already, in {_round_of(known.fixture)}", known)
        turned = wanted.as_drawn(in_round)
        choices["drawn"] = (f"Round {wanted.round} as drawn: {_scoreline(turned)}", turned)
        swapped = replace(wanted, fixture=in_round)
        choices["swapped"] = (f"Round {wanted.round}, but with {wanted.home} at home", swapped)
        if other_leg:
            label = f"The return fixture, in {_round_of(other_leg)}"
            choices["return"] = (label, wanted.as_drawn(other_leg))
        text = (
            f"Row {wanted.line.row} has {wanted.home} v {wanted.away} in round {wanted.round}, "
            f"which is drawn as {wanted.away} v {wanted.home}. Which match is it?"
        )
        return self._ask(wanted, text, choices)

    def _another_leg(self, wanted: Placed, fixture: Fixture) -> Placed:
        text = (
            f"Row {wanted.line.row}: in round {wanted.round}, {wanted.home} v {wanted.away} "
            "is being played or has another result. Which match is it?"
        )
        label = f"Their fixture in {_round_of(fixture)}"
        return self._ask(wanted, text, {"return": (label, wanted.as_drawn(fixture))})

    def _ask(self, wanted: Placed, text: str, choices: dict[str, tuple[str, Placed]]) -> Placed:
        choices = choices | {"skip": ("Leave it out", replace(wanted, is_left_out=True))}
        options = {key: label for key, (label, _) in choices.items()}
        key = f"fixture-{wanted.line.row}"
        likeliest = "known" if "known" in options else ""
        answer = self.questions.choose(key, text, options, suggestion=likeliest)
        return choices[answer or "skip"][1]

    def _by_the_file_or_the_draw(self, wanted: Placed, fixture: Fixture) -> Placed:
        """Places a result whose fixture is certain, but has other sides or another round.

        One answer serves every row like it.
        """
        placed = wanted.as_drawn(fixture)
        if placed.is_turned:
            text = "Where the file and the draw have different teams at home"
            if self.questions.assume("sides", text, value="file", options=_SIDES) == "file":
                placed = replace(wanted, fixture=fixture, round=placed.round)
        if wanted.round and wanted.round != placed.round:
            text = (
                f"Row {wanted.line.row} says round {wanted.round}, but its fixture is in "
                f"{_round_of(fixture)}. What should be done with every such row?"
            )
            if self.questions.choose("rounds", text, _ROUNDS, suggestion="file") == "file":
                placed = replace(placed, round=wanted.round)
        return placed

    def _known_among(self, fixtures: Sequence[Fixture], wanted: Placed) -> Placed | None:
        for fixture in fixtures:
            if fixture.status != Fixture.Status.PLAYED:
                continue
            placed = wanted.as_drawn(fixture)
            result = fixture.result
            is_that_score = (result.home_score, result.away_score) == placed.figures.score
            is_that_day = wanted.day in (None, result.at.astimezone(self.zone).date())
            # Without a draw, two teams may meet again and again.
            if is_that_score and (is_that_day or self._is_drawn(wanted)):
                return replace(placed, is_known=True)
        return None


def _first_open(fixtures: Sequence[Fixture]) -> Fixture | None:
    return next((each for each in fixtures if each.status == Fixture.Status.OPEN), None)


def _round_of(fixture: Fixture | None) -> str:
    return f"round {fixture.round}" if fixture and fixture.round else "no round"


def _scoreline(placed: Placed) -> str:
    home, away = placed.figures.score
    return f"{placed.home} {home}–{away} {placed.away}"
