"""What the three importers of past seasons share."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, Generic, TypeVar

from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.leagues.models import Act, League
from pbbl.moving_in import numbering
from pbbl.moving_in.building import rebuild, stored_rows
from pbbl.moving_in.importing import Importer, R, Step
from pbbl.moving_in.models import Import
from pbbl.moving_in.names import Maker
from pbbl.moving_in.past import PastPlace, PastResult, PastTitle
from pbbl.rules.season.stages import MOST_COMPETITIONS
from pbbl.rules.values import to_json

P = TypeVar("P", PastResult, PastPlace, PastTitle)

MOST_SEASONS = 100


class PastImporter(Importer[R], Generic[R, P]):
    """Its rows are kept in its record. A past season is built afresh from every such record."""

    stored: type[P]

    def look_up(self, rows: Sequence[R], league: League, questions: ImportQuestions) -> list[Step]:
        """Returns a step for each row, with its names looked up."""
        raise NotImplementedError

    def subject(self, row: P) -> Hashable:
        """Returns what the row is about. A second row about that says it again, or differs."""
        raise NotImplementedError

    def judged(self, step: Step, earlier: P | None, *, is_repeated: bool) -> Step:
        """Returns the step, marked by what was stored about its subject and by the file's rows."""
        raise NotImplementedError

    def made(self, row: P, maker: Maker) -> P:
        """Returns the row with an id for each name."""
        raise NotImplementedError

    def plan(self, rows: Sequence[R], league: League, questions: ImportQuestions) -> list[Step]:
        stored: dict[Hashable, list[P]] = {}
        for row in stored_rows(league, self.key, self.stored):
            stored.setdefault(self.subject(row), []).append(row)
        seen: Counter[Hashable] = Counter()
        steps = []
        for step in self.look_up(rows, league, questions):
            subject = self.subject(step.what)
            earlier = stored.get(subject, [])[seen[subject] :]
            steps.append(
                self.judged(step, next(iter(earlier), None), is_repeated=seen[subject] > 0)
            )
            seen[subject] += 1
        return _within_the_past(steps, league, questions)

    def carry_out(self, act: Act, record: Import, new: Sequence[P]) -> None:
        maker = Maker(act, record)
        record.rows = to_json([self.made(row, maker) for row in new])
        record.save()
        seasons = {row.occasion.season for row in new}
        if max(seasons) >= numbering.first_own_season(act.league).number:
            numbering.renumber(act.league, max(seasons) + 1)
        rebuild(act.league, seasons)

    def take_back(self, act: Act, record: Import) -> None:
        rebuild(act.league, {row["occasion"]["season"] for row in record.rows})


def _within_the_past(steps: list[Step], league: League, questions: ImportQuestions) -> list[Step]:
    occasions: set[Any] = {step.what.occasion.identity for step in steps}
    by_season = Counter(season for season, _ in occasions)
    own = numbering.first_own_season(league)
    last = max(by_season, default=0)
    obstacle = numbering.obstacle_to_making_way(league) if last >= own.number else ""
    if last >= own.number and not obstacle:
        questions.warnings.append(
            f"{own} here becomes Season {last + 1}, so that it comes after these."
        )

    def problem_of(season: int) -> str:
        if obstacle and season >= own.number:
            return f"A past season comes before {own}. {obstacle}"
        if by_season[season] > MOST_COMPETITIONS:
            return f"A season has {MOST_COMPETITIONS} competitions at most."
        return f"Bring in {MOST_SEASONS} seasons at most." if len(by_season) > MOST_SEASONS else ""

    return [
        step.but(problem=step.problem or problem_of(step.what.occasion.season)) for step in steps
    ]
