"""The final tables of past seasons."""

from collections import Counter
from collections.abc import Hashable, Sequence

from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import synonyms, whole_number
from pbbl.leagues.models import League
from pbbl.moving_in.importers.past_seasons import PastImporter
from pbbl.moving_in.importing import Cells, Reading, Sheet, Step, Upload, cells_of
from pbbl.moving_in.names import Finder, Maker, TeamName
from pbbl.moving_in.past import HEADINGS, PastPlace, occasion_in
from pbbl.rules.words import ordinal

_FIGURES = {
    "won": "Won, W, Wins",
    "drawn": "Drawn, D, Draws, Tied, T",
    "lost": "Lost, L, Losses",
    "scored": "For, F, Scored, TD for, TDF, GF",
    "conceded": "Against, A, Conceded, TD against, TDA, GA",
    "casualties": "Casualties, Cas",
    "points": "Points, Pts",
}
_HEADINGS = HEADINGS | synonyms(
    team="Team, Team name, Club",
    place="Place, Position, Pos, Rank, #",
    race="Race",
    coach="Coach",
    **_FIGURES,
)
_MOST = 9_999


class TableImporter(PastImporter[PastPlace, PastPlace]):
    key = "tables"
    title = "Past tables"
    about = (
        "A row for each team of a final table, for a season whose results are lost. With no "
        "places, the rows are taken in their order. It outranks a table counted from results."
    )
    unit = ("line of a table", "lines of tables")
    reading = Reading[PastPlace]
    stored = PastPlace
    template = (
        [
            *("Season", "Competition", "Division", "Place", "Team", "Race", "Coach"),
            *("Won", "Drawn", "Lost", "For", "Against", "Points"),
        ],
        [2, "League", "", 1, "Old Examples", "Dwarf", "Example coach", 5, 1, 1, 11, 4, 16],
        [2, "League", "", 2, "Example Rovers", "Human", "", 4, 1, 2, 12, 9, 13],
    )

    def read(self, uploads: Sequence[Upload]) -> Reading[PastPlace]:
        sheet = Sheet.of(uploads[0], _HEADINGS, needs=("season", "team"))
        so_far: Counter[Hashable] = Counter()
        rows = []
        for cells in cells_of(sheet.table, repeated=["season", "competition", "division"]):
            if cells["team"]:
                occasion = occasion_in(cells)
                division = cells["division"][:20]
                so_far[occasion.identity, division] += 1
                written = cells["place"].casefold().rstrip("stndrh.=")  # As in 1st, or 3=.
                place = whole_number(written, f"Row {cells.number}: the place", _MOST)
                row = PastPlace(
                    occasion=occasion,
                    team=TeamName(cells["team"], cells["race"], cells["coach"]),
                    division=division,
                    place=place or so_far[occasion.identity, division],
                    figures=_figures(cells),
                )
                rows.append(row)
        return sheet.reading(rows)

    def look_up(
        self, rows: Sequence[PastPlace], league: League, questions: ImportQuestions
    ) -> list[Step]:
        finder = Finder(league, questions)
        found = (row.but(team=finder.team(row.team)) for row in rows)
        return [
            Step(
                f"{ordinal(row.place)}: {row.team.name}",
                row,
                detail=f"{row.occasion} {row.division}",
            )
            for row in found
        ]

    def subject(self, row: PastPlace) -> Hashable:
        return row.occasion.identity, row.team.identity

    def judged(self, step: Step, earlier: PastPlace | None, *, is_repeated: bool) -> Step:
        if is_repeated:
            return step.but(problem="They have two rows in that table.")
        if earlier and (earlier.place, earlier.figures) != (step.what.place, step.what.figures):
            return step.but(problem="They have another line already. Take that import back first.")
        return step.but(is_known=earlier is not None)

    def made(self, row: PastPlace, maker: Maker) -> PastPlace:
        return row.but(team=maker.team(row.team))


def _figures(cells: Cells) -> dict[str, int]:
    found = {}
    for key, names in _FIGURES.items():
        text = cells[key]
        is_below_nothing = key == "points" and len(text) > 1 and text[0] in "-−"
        what = f"Row {cells.number}: {names.split(',')[0]}"
        figure = whole_number(text[1:] if is_below_nothing else text, what, _MOST)
        if figure is not None:
            found[key] = -figure if is_below_nothing else figure
    return found
