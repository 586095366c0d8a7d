"""Grounds, from a table with a row for each piece."""

from collections import defaultdict
from collections.abc import Sequence

from pbbl.core.digests import digest
from pbbl.core.refusals import Refused
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import plain, synonyms, whole_number
from pbbl.leagues.models import Act, League
from pbbl.moving_in.importing import Importer, Reading, Sheet, Step, Upload, cells_of
from pbbl.moving_in.models import Import
from pbbl.moving_in.names import Finder
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import Ground, Piece
from pbbl.rules.stadiums.inspection import faults_of
from pbbl.rules.values import Value
from pbbl.teams import journal
from pbbl.teams.models import Change, Team
from stadiums import grounds
from stadiums.services.catalogue import enter_ground

_HEADINGS = synonyms(
    team="Team, Team name, Club",
    upgrade="Upgrade, Piece, Upgrades, Building",
    count="Count, Number, Quantity, Qty, How many",
    age="Age, Seasons, Years, Age in seasons",
    seats="Absorbed seats",
)
_MOST_PIECES = 100


class PieceRow(Value):
    team: str
    upgrade: str
    count: int
    age: int
    absorbed_seats: int


class GroundImporter(Importer[PieceRow]):
    key = "grounds"
    title = "Grounds"
    about = "A row for each piece of each team's ground. Age is in seasons. Nothing is charged."
    unit = ("ground", "grounds")
    reading = Reading[PieceRow]
    template = (
        ["Team", "Upgrade", "Count", "Age", "Absorbed seats"],
        ["Example Rovers", "Terracing", 1, 2, ""],
        ["Example Rovers", "Floodlights", 1, 0, ""],
    )

    def read(self, uploads: Sequence[Upload]) -> Reading[PieceRow]:
        sheet = Sheet.of(uploads[0], _HEADINGS, needs=("team", "upgrade"))
        rows = [
            PieceRow(
                team=cells.needed("team"),
                upgrade=cells["upgrade"][:100],
                count=whole_number(cells["count"], f"Row {cells.number}: the count", 99) or 1,
                age=whole_number(cells["age"], f"Row {cells.number}: the age", 99) or 0,
                absorbed_seats=whole_number(cells["seats"], f"Row {cells.number}: the seats", 10**6)
                or 0,
            )
            for cells in cells_of(sheet.table, repeated=["team"])
            if cells["upgrade"] and cells["count"] != "0"
        ]
        return sheet.reading(rows)

    def plan(
        self, rows: Sequence[PieceRow], league: League, questions: ImportQuestions
    ) -> list[Step]:
        rules = league.rules
        finder = Finder(league, questions)
        teams = {
            name: finder.present_team(name) for name in dict.fromkeys(row.team for row in rows)
        }
        keys = {
            name: _key_of(name, rules, questions)
            for name in dict.fromkeys(row.upgrade for row in rows)
        }
        pieces: dict[Team, list[Piece]] = defaultdict(list)
        for row in rows:
            if (team := teams[row.team]) and (key := keys[row.upgrade]) in rules.catalogue:
                own = pieces[team]
                own.append(Piece(len(own) + 1, key, row.count, row.age, row.absorbed_seats))
        return [_step(team, tuple(own), rules) for team, own in pieces.items()]

    def carry_out(self, act: Act, record: Import, new: Sequence[tuple[int, Ground]]) -> None:
        assert act.by
        for team_id, ground in new:
            team = Team.objects.get(pk=team_id)
            key = f"{act.pk}-{team_id}"
            enter_ground(by=act.by, key=key, team=team, ground=ground, reason="Moving in.")
            record.rows.append(team.changes.latest("id").pk)

    def take_back(self, act: Act, record: Import) -> None:
        for change in Change.objects.filter(pk__in=record.rows).order_by("id"):
            team = change.team
            since = journal.rows(team, grounds.BOOK).filter(change__place__gt=change.place)
            if team.in_match or since.exists():
                raise Refused(
                    f"The ground of {team} has been played on or changed since. "
                    "Put it right under Enter the ground."
                )
            journal.replace_change(act, team, change)
            grounds.refold(team)


def _key_of(name: str, rules: Rules, questions: ImportQuestions) -> str:
    names = {key: each.name for key, each in rules.catalogue.items()}
    for key, its_name in names.items():
        if plain(name).removesuffix("s") in (plain(its_name).removesuffix("s"), plain(key)):
            return key
    text = f"This league has no upgrade called “{name[:40]}”."
    options = names | {"leave-out": "Leave it out"}
    return questions.choose(f"upgrade-{digest(name)}", text, options, like=name)


def _step(team: Team, pieces: tuple[Piece, ...], rules: Rules) -> Step:
    if len(pieces) > _MOST_PIECES:
        return Step(team.name, problem=f"A ground has {_MOST_PIECES} pieces at most.")
    old = grounds.ground_of(team)
    names = (
        f"{rules.catalogue[each.upgrade]}{f' × {each.count}' if each.count > 1 else ''}"
        for each in pieces
    )
    step = Step(team.name, detail=", ".join(names))
    if [(each.upgrade, each.count) for each in old.pieces] == [
        (e.upgrade, e.count) for e in pieces
    ]:
        return step.but(is_known=True)
    if old.pieces:
        return step.but(problem="They have a ground already. Change it under Enter the ground.")
    numbered = tuple(each.but(number=old.next_number + n) for n, each in enumerate(pieces))
    ground = old.but(pieces=numbered, next_number=old.next_number + len(pieces))
    faults = faults_of(ground, rules, standing_grants=old.grants)
    return step.but(what=(team.pk, ground), problem=" ".join(faults))
