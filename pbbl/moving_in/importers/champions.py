"""The champions of past seasons."""

from collections.abc import Hashable, Sequence

from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import is_blank, synonyms
from pbbl.leagues.models import League
from pbbl.moving_in.importers.past_seasons import PastImporter
from pbbl.moving_in.importing import Cells, Reading, Sheet, Step, Upload, cells_of
from pbbl.moving_in.names import Finder, Maker, TeamName
from pbbl.moving_in.past import HEADINGS, PastTitle, occasion_in

_HEADINGS = HEADINGS | synonyms(
    champion="Champion, Champions, Winner, Winners, Team",
    race="Race, Champion race",
    coach="Coach, Champion coach",
    runner_up="Runner-up, Runners-up, Second, Finalist",
    runner_up_race="Runner-up race",
    runner_up_coach="Runner-up coach",
)


class ChampionImporter(PastImporter[PastTitle, PastTitle]):
    key = "champions"
    title = "Past champions"
    about = "A row for each title. It outranks what the results or the table of that season say."
    unit = ("title", "titles")
    reading = Reading[PastTitle]
    stored = PastTitle
    template = (
        ["Season", "Competition", "Champion", "Race", "Coach", "Runner-up", "Runner-up race"],
        [3, "League", "Example Rovers", "Human", "Example coach", "Old Examples", "Dwarf"],
    )

    def read(self, uploads: Sequence[Upload]) -> Reading[PastTitle]:
        sheet = Sheet.of(uploads[0], _HEADINGS, needs=("season", "champion"))
        rows = cells_of(sheet.table, repeated=["season"])
        return sheet.reading([_row(cells) for cells in rows if not is_blank(cells["champion"])])

    def look_up(
        self, rows: Sequence[PastTitle], league: League, questions: ImportQuestions
    ) -> list[Step]:
        finder = Finder(league, questions)
        steps = []
        for row in rows:
            first = finder.team(row.champion)
            second = finder.team(row.runner_up) if row.runner_up else None
            step = Step(f"{row.occasion}: {first.name}", PastTitle(row.occasion, first, second))
            if second:
                step = step.but(detail=f"Runners-up: {second.name}")
            if second and second.identity == first.identity:
                step = step.but(problem="They cannot be their own runners-up.")
            steps.append(step)
        return steps

    def subject(self, row: PastTitle) -> Hashable:
        return row.occasion.identity

    def judged(self, step: Step, earlier: PastTitle | None, *, is_repeated: bool) -> Step:
        if is_repeated:
            return step.but(problem="That title has two rows. Name the competition of each.")
        if earlier and earlier.champion.identity != step.what.champion.identity:
            return step.but(
                problem=f"{earlier.champion.name} hold it. Take that import back first."
            )
        return step.but(is_known=earlier is not None)

    def made(self, row: PastTitle, maker: Maker) -> PastTitle:
        second = maker.team(row.runner_up) if row.runner_up else None
        return PastTitle(row.occasion, maker.team(row.champion), second)


def _row(cells: Cells) -> PastTitle:
    second = TeamName(cells["runner_up"], cells["runner_up_race"], cells["runner_up_coach"])
    return PastTitle(
        occasion=occasion_in(cells),
        champion=TeamName(cells["champion"], cells["race"], cells["coach"]),
        runner_up=None if is_blank(second.name) else second,
    )
