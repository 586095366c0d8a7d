"""What each player had done before the league moved here."""

from collections.abc import Sequence

from matches.models import PastCareer
from matches.reports import tallies
from pbbl.documents.sheets.files import Unreadable
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import plain, synonyms, whole_number
from pbbl.leagues.models import Act, League
from pbbl.moving_in.importing import Cells, Importer, Reading, Sheet, Step, Upload, cells_of
from pbbl.moving_in.models import Import
from pbbl.moving_in.names import Finder, Maker, PlayerName, TeamName, key_of
from pbbl.rules.values import Value

_FIGURES = {
    "played": "Played, Matches, Games, P, GP, Apps, Appearances",
    "touchdowns": "Touchdowns, TD, TDs",
    "field_goals": "Field goals, FG, FGs",
    "completions": "Completions, Comp, Cp, Passes",
    "interceptions": "Interceptions, Int, Ints",
    "casualties": "Casualties, Cas",
    "mvps": "MVPs, MVP",
    "spp": "SPP, SPPs, Star player points",
}
_HEADINGS = synonyms(
    team="Team, Team name, Club",
    player="Player, Name, Player name",
    position="Position, Pos",
    status="Status, Fate",
    race="Race",
    coach="Coach",
    **_FIGURES,
)
_MOST = 9_999


class CareerRow(Value):
    team: TeamName
    player: PlayerName
    figures: dict[str, int]


class CareerImporter(Importer[CareerRow]):
    key = "careers"
    title = "Careers"
    about = (
        "A row for each player, with his totals before the league moved here. They count in "
        "careers and records, and earn him nothing. One who has gone comes in as a former player."
    )
    unit = ("career", "careers")
    reading = Reading[CareerRow]
    template = (
        [
            "Team",
            "Player",
            "Position",
            "Status",
            *(each.split(",")[0] for each in _FIGURES.values()),
        ],
        ["Example Rovers", "Example One", "Blitzer", "", 12, 3, 0, 0, 0, 0, 0, 9],
        ["Example Rovers", "Example Elder", "Catcher", "dead", 40, 31, 0, 2, 1, 0, 3, 112],
    )

    def read(self, uploads: Sequence[Upload]) -> Reading[CareerRow]:
        sheet = Sheet.of(uploads[0], _HEADINGS, needs=("team", "player"))
        if not _FIGURES.keys() & sheet.table.columns.keys():
            raise Unreadable("It has no column of figures, such as Played or Touchdowns.")
        named = (each for each in cells_of(sheet.table, repeated=["team"]) if each["player"])
        return sheet.reading([_row(cells) for cells in named])

    def plan(
        self, rows: Sequence[CareerRow], league: League, questions: ImportQuestions
    ) -> list[Step]:
        finder = Finder(league, questions)
        stored = PastCareer.objects.filter(player__team__league=league)
        known = dict(stored.values_list("player", "figures"))
        seen = set()
        steps = []
        for row in rows:
            team = finder.team(row.team)
            player = finder.player(team, row.player)
            detail = PastCareer(figures=row.figures).summary
            step = Step(
                f"{player.name} of {team.name}",
                row.but(team=team, player=player),
                detail=detail if player.id else f"{detail}. He comes in as a former player.",
                is_known=known.get(player.id or 0) == row.figures,
            )
            who = (team.identity, player.id or key_of(player.name))
            if who in seen:
                step = step.but(problem="He has two rows.")
            elif player.id in known and not step.is_known:
                step = step.but(
                    problem="He has other figures already. Take that import back first."
                )
            seen.add(who)
            steps.append(step)
        return steps

    def carry_out(self, act: Act, record: Import, new: Sequence[CareerRow]) -> None:
        maker = Maker(act, record)
        careers = [
            PastCareer(
                player_id=maker.player(maker.team(row.team).id, row.player).id, figures=row.figures
            )
            for row in new
        ]
        PastCareer.objects.bulk_create(careers)
        record.rows = [each.player_id for each in careers]
        tallies.recount(record.rows)

    def take_back(self, act: Act, record: Import) -> None:
        PastCareer.objects.filter(player__in=record.rows).delete()
        tallies.recount(record.rows)


def _row(cells: Cells) -> CareerRow:
    figures = {
        key: whole_number(cells[key], f"Row {cells.number}: {names.split(',')[0]}", _MOST)
        for key, names in _FIGURES.items()
    }
    is_dead = plain(cells["status"]) in ("dead", "died", "killed", "rip")
    return CareerRow(
        team=TeamName(cells.needed("team"), cells["race"], cells["coach"]),
        player=PlayerName(cells["player"], cells["position"], is_dead),
        figures={key: figure for key, figure in figures.items() if figure},
    )
