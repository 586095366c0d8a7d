"""Many rosters at once, from several files or from the sheets of one workbook."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.db.models import Q

from matches.models import Competition, Fixture
from matches.queries import involving
from pbbl.core.limits import NAME_LENGTH
from pbbl.core.refusals import Refused
from pbbl.documents.sheets.files import File, Unreadable, Workbook, open_file
from pbbl.documents.sheets.grids import Grid, grids_in
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import NoTable, plain
from pbbl.leagues.models import Act, League, Member
from pbbl.moving_in.importing import Importer, Reading, Step, Upload
from pbbl.moving_in.models import Import
from pbbl.moving_in.names import Maker, called
from pbbl.press.notifications import Kind, notify
from pbbl.rules.money import gold
from pbbl.rules.teams import team_imports
from pbbl.rules.teams.roster import Roster, team_value
from pbbl.rules.values import Value
from pbbl.teams.models import Team
from pbbl.teams.services.team_imports import bring_in_team
from pbbl.teams.transfer.listing import Listing
from pbbl.teams.transfer.understanding import ACCEPTED, listing_of, understand

MOST_ROSTERS = 64
_A_GUEST = "guest"
_COACH = ("coach", "headcoach", "coachname", "owner", "manager")


class RosterFile(Value):
    where: str  # The name of its file or its sheet.
    listing: Listing
    coach: str


class Arriving(Value):
    name: str
    roster: Roster
    treasury: int
    source: str
    member: int | None
    guest: str


class RosterImporter(Importer[RosterFile]):
    key = "rosters"
    title = "Rosters"
    about = (
        "Several files, or one workbook with a sheet for each team. Each can be a spreadsheet, or "
        "team XML from FUMBBL, OBBLM or NAFLM. You give each team to a member or a guest."
    )
    unit = ("team", "teams")
    takes_many_files = True
    reading = Reading[RosterFile]
    template = (
        ["Team", "Example Rovers"],
        ["Race", "Human"],
        ["Coach", "Example coach"],
        ["Treasury", "40k"],
        ["Re-rolls", 3],
        ["Fan Factor", 4],
        ["Apothecary", 1],
        ["Assistant coaches", 0],
        ["Cheerleaders", 0],
        [],
        ["No.", "Name", "Position", "Skills", "Injuries", "Misses next game", "SPP"],
        [1, "Example One", "Blitzer", "Block, Guard", "", "no", 9],
        [2, "Example Two", "Lineman", "", "Niggling Injury", "yes", 0],
    )

    def read(self, uploads: Sequence[Upload]) -> Reading[RosterFile]:
        found = []
        notes = []
        for where, file in _files_and_sheets(uploads):
            try:
                found.append(RosterFile(where, listing_of(file), _coach_named_in(file)))
            except Unreadable as fault:
                if not (isinstance(fault, NoTable) and isinstance(file, Grid)):
                    raise Unreadable(f"{where}: {fault}") from None
                notes.append(f"{where} has no roster, and is passed over.")
            if len(found) + len(notes) > MOST_ROSTERS:
                raise Unreadable(f"Bring in {MOST_ROSTERS} files or sheets at most at a time.")
        if not found:
            raise NoTable("Position, and Name or Skills")
        return Reading(found, tuple(notes))

    def plan(
        self, rows: Sequence[RosterFile], league: League, questions: ImportQuestions
    ) -> list[Step]:
        sources = set(league.team_imports.values_list("source", flat=True))
        taken = {name.casefold() for name in league.teams.values_list("name", flat=True)}
        made = [team for teams in league.imports.values_list("teams", flat=True) for team in teams]
        of_the_past = {team.name.casefold() for team in league.teams.filter(pk__in=made)}
        members = list(league.roll_call())
        steps = []
        for number, row in enumerate(rows):
            name = " ".join(row.listing.facts.get("name", row.where).split())[:NAME_LENGTH]
            if row.listing.source in sources:
                steps.append(Step(name, is_known=True))
                continue
            sources.add(row.listing.source)
            own = questions.part(f"{number}-")
            step = _step(row, own.assume("name", "Team name", name), league, members, own)
            questions.take_in(own, f"{number}-", heading=name, in_view=["coach"])
            if step.text.casefold() in of_the_past:
                step = step.but(
                    problem="They came in as retired with a past import. Take that back, and "
                    "bring it in again after the rosters."
                )
            elif not step.text or step.text.casefold() in taken:
                step = step.but(problem="It needs a name that no other team has.")
            taken.add(step.text.casefold())
            steps.append(step)
        return steps

    def carry_out(self, act: Act, record: Import, new: Sequence[Arriving]) -> None:
        maker = Maker(act, record)
        for number, each in enumerate(new):
            coach = Member.objects.get(pk=each.member) if each.member else maker.coach(each.guest)
            assert act.by
            brought = bring_in_team(
                by=act.by,
                key=f"{act.pk}-{number}",
                name=each.name,
                roster=each.roster,
                treasury=each.treasury,
                source=each.source,
                coach=coach,
            )
            record.rows.append(brought.team_id)
            notify(
                act.league,
                member_id=coach.pk,
                kind=Kind.PETITION,
                subject=f"act-{act.pk}-{number}",
                text=f"{each.name} have been brought in for you.",
                link=act.league.url("team", brought.team_id),
            )

    def take_back(self, act: Act, record: Import) -> None:
        teams = list(Team.objects.filter(pk__in=record.rows).order_by("id"))
        if reason := next(filter(None, map(_why_it_stays, teams)), ""):
            raise Refused(reason)
        for team in teams:
            team.delete()


def _why_it_stays(team: Team) -> str:
    fixtures = Fixture.objects.filter(involving(team))
    titles = Competition.objects.filter(Q(champion=team) | Q(runner_up=team))
    if entry := team.entries.filter(stage__competition__season__is_imported=False).first():
        return f"{team} are in {entry.stage.competition.title}. Scrap that draw first."
    past = (team.entries.all(), titles, fixtures.filter(season__is_imported=True))
    if any(each.exists() for each in past) or team.players.exclude(past_career=None).exists():
        return f"{team} are named in another import. Take that one back first."
    since = team.changes.filter(place__gt=1, replacement=None, replaces=None)
    if fixtures.exists() or since.exists():
        return f"{team} have a match, a ground or a purchase since. Retire the team instead."
    return ""


def _files_and_sheets(uploads: Sequence[Upload]) -> Iterator[tuple[str, File | Grid]]:
    for upload in uploads:
        try:
            file = open_file(upload.data, ACCEPTED)
            sheets = grids_in(file, MOST_ROSTERS + 1) if isinstance(file, Workbook) else None
        except Unreadable as fault:
            raise Unreadable(f"{upload.name}: {fault}") from None
        if sheets is None:
            yield upload.name, file
        yield from ((sheet.title, sheet) for sheet in sheets or ())


def _coach_named_in(file: File | Grid) -> str:
    """Returns the cell beside a label such as Coach, if the file has one."""
    for grid in grids_in(file):
        for row in grid.rows[:100]:
            for label, name in pairwise(filter(None, row.cells)):
                if plain(label) in _COACH:
                    return " ".join(name.split())[:NAME_LENGTH]
    return ""


def _step(
    row: RosterFile,
    name: str,
    league: League,
    members: Sequence[Member],
    questions: ImportQuestions,
) -> Step:
    options = {str(each.pk): each.label for each in members} | {_A_GUEST: "A new guest"}
    named = called(row.coach, members) if row.coach else None
    answer = questions.assume("coach", "Coach", str(named.pk) if named else _A_GUEST, options)
    guest = ""
    if answer == _A_GUEST:
        usual = (row.coach or f"Coach of {name}")[:NAME_LENGTH]
        guest = questions.assume("guest", "The guest's name", usual) or usual
    try:
        found = understand(row.listing, questions, league.rules)
    except Unreadable as fault:
        return Step(name, problem=str(fault))
    if found is None:
        return Step(name, problem="Its race is not known yet.")
    roster = found.roster
    value = team_value(team_imports.as_brought_in(roster, found.treasury, league.rules))
    summary = (
        f"{roster.race}, for {guest or options[answer]}. {len(roster.squad)} players, "
        f"worth {gold(value)}, with {gold(found.treasury)} in the treasury."
    )
    arriving = Arriving(
        name=name[:NAME_LENGTH],
        roster=roster,
        treasury=found.treasury,
        source=row.listing.source,
        member=None if guest else int(answer),
        guest=guest,
    )
    return Step(
        name, arriving, detail=" ".join([summary, *team_imports.breaches(roster, league.rules)])
    )
