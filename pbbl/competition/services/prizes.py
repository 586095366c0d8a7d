"""What a league's own rules do when a competition ends or a season closes, and taking it back."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from django.db.models import QuerySet, Sum

from matches.models import Competition, Fixture, Revision
from pbbl.competition.queries import entries_in, main_competition, teams_still_in
from pbbl.competition.standings import Corrected, places_in
from pbbl.leagues.models import Act, League, Season
from pbbl.press.notifications import Kind, notify
from pbbl.rules.house.grammar import IN_GOLD
from pbbl.rules.house.holders import Holder
from pbbl.rules.house.off_the_pitch import (
    Award,
    Club,
    HeldRule,
    KeptDice,
    at_an_ending,
    rules_of_a_close,
)
from pbbl.rules.house.rule import HouseRule
from pbbl.rules.house.season_figures import Totals
from pbbl.rules.match.differences import improvements_kept
from pbbl.rules.money import Item, gold
from pbbl.rules.sides import SIDES
from pbbl.rules.stadiums.ground import ground_status
from pbbl.rules.values import from_json
from pbbl.teams import awards, journal, ledger, rosters, trophies
from pbbl.teams.models import JournalRow, Team
from stadiums.grounds import ground_of

BOOK = "prizes"  # One row for each team that an ending touched, with what it did in words.


def give_the_prizes_of_a_close(act: Act, season: Season, teams: Sequence[Team]) -> dict[int, Award]:
    """Plays the rules of a season's close. Returns what each team got, by its id."""
    league = act.league
    due = rules_of_a_close(league.rules)
    if not due:
        return {}
    main = main_competition(season)
    clubs = _clubs(
        league,
        teams,
        entered=teams_still_in(entries_in(season)),
        places=places_in(main, league.rules) if main else {},
        totals=_totals(due, season.fixtures.exclude(stage=None)),
    )
    matter = _matter(season)
    given = at_an_ending(due, clubs, league.rules, awards.kept_dice(league, matter))
    for team in (each for each in teams if each.pk in given):
        _give(act, team, given[team.pk], matter=matter, season=season, occasion=act.pk)
    return given


def take_back_the_prizes_of_a_close(act: Act, season: Season) -> list[str]:
    """Returns in words what had been spent."""
    rows = _rows(act.league).filter(effect__matter=_matter(season))
    return [line for row in rows for line in _take_back(act, row, f"{season} is open again")]


def move_the_prizes(act: Act, competition: Competition) -> None:
    """Gives each team what the competition's end owes it, and takes back what it does not.

    It waits while any of those teams is in a match.
    """
    league = act.league
    matter = _matter(competition)
    roll = awards.kept_dice(league, matter)
    moves = list(_moves(league, competition, roll))
    if any(team.in_match for team, _, _ in moves):
        return
    why = f"{competition.title} {'has changed' if competition.ending else 'is open again'}"
    for _, row, _ in moves:
        if row:
            _take_back(act, row, why)
    for team, _, award in _moves(league, competition, roll):
        if award:
            occasion = competition.ended_by_id or act.pk
            _give(act, team, award, matter=matter, season=competition.season, occasion=occasion)
    competition.prizes_are_due = False
    competition.save(update_fields=["prizes_are_due"])


def how_the_prizes_would_move(
    league: League, competition: Competition, corrected: Corrected, gains: Mapping[int, int]
) -> Iterator[str]:
    """Yields a line for each prize that a correction moves. `gains` is its own gold, by team."""
    roll = awards.dice_already_kept(league, _matter(competition))
    for team, row, award in _moves(league, competition, roll, corrected):
        treasury = team.treasury + gains.get(team.pk, 0)
        if row:
            yield from (f"Taken back: {line}" for line in row.effect["told"])
            paid = row.change.ledger_rows.filter(purse=ledger.Purse.TREASURY, forgiven_for="")
            treasury -= paid.aggregate(total=Sum("amount", default=0))["total"]
        if award:
            yield from (f"Given: {line}" for line in award.told)
            treasury += sum(item.amount for item in award.gold)
        if treasury < 0:
            yield f"{team} have spent it: they are {gold(-treasury)} short, which is forgiven."


def _moves(
    league: League, competition: Competition, roll: KeptDice, corrected: Corrected | None = None
) -> Iterator[tuple[Team, JournalRow | None, Award | None]]:
    """Yields each team whose prizes are not what they should be, with those it has and is owed."""
    rows = _rows(league).filter(effect__matter=_matter(competition))
    held = {row.change.team_id: row for row in rows}
    entries = entries_in(competition.season).filter(stage__competition=competition)
    teams = list(league.teams.filter(pk__in=[*held, *entries.values_list("team", flat=True)]))
    owed: Mapping[int, Award] = {}
    is_reopened = bool(corrected and not corrected.settlement and corrected.moves_its_tie)
    if competition.ending and not is_reopened:
        rules = from_json(tuple[HouseRule, ...], competition.final_rules)
        holder = Holder("competition", competition.key, competition.name, rules)
        due = [(holder, rule) for rule in rules]
        fixtures = Fixture.objects.filter(stage__competition=competition)
        clubs = _clubs(
            league,
            teams,
            entered=teams_still_in(entries),
            places=places_in(competition, league.rules, corrected),
            totals=_totals(due, fixtures, corrected),
        )
        owed = at_an_ending(due, clubs, league.rules, roll)
    for team in sorted(teams, key=lambda team: team.pk):
        row = held.get(team.pk)
        award = owed.get(team.pk)
        if (row and row.effect["gist"]) != (award and award.gist):
            yield team, row, award


def _give(
    act: Act, team: Team, award: Award, *, matter: str, season: Season, occasion: int
) -> None:
    roster = rosters.roster_of(team)
    change = journal.begin_change(act, team)
    awards.give(change, award, matter=matter)
    names = ((name, str(roster.player(player) or "")) for name, player in award.trophies)
    trophies.award(change, names, season=season, occasion=occasion)
    record = {"matter": matter, "season": season.pk, "told": award.told, "gist": award.gist}
    journal.write(change, BOOK, [record])
    _tell(act, team, f"given-{matter}", " ".join(award.told))


def _take_back(act: Act, row: JournalRow, why: str) -> list[str]:
    """Undoes `_give`. Gold that is gone is forgiven, until the same ending pays it again."""
    team = row.change.team
    matter = row.effect["matter"]
    change = journal.replace_change(act, team, row.change)
    forgiven = 0
    for each in row.change.ledger_rows.filter(forgiven_for="").order_by("amount"):
        item = Item(f"Taken back: {each.label}", -each.amount)
        forgiven += ledger.move(change, item, each.purse, matter=matter)
    before = rosters.roster_of(team)
    rosters.refold(team)
    told = [f"{gold(forgiven)} was spent, and is forgiven."] if forgiven else []
    told += improvements_kept(before, rosters.roster_of(team))
    opening = f"{why}, so what it gave {team} is taken back."
    _tell(act, team, f"taken-{matter}", " ".join([opening, *told]))
    return [f"{team}: {line}" for line in told]


def prizes_of(season: Season) -> list[str]:
    """Returns what the ends of a season's competitions and its close did, in words."""
    rows = _rows(season.league_id).filter(effect__season=season.pk)
    return [line for row in rows for line in row.effect["told"]]


def _rows(league: League | int) -> QuerySet[JournalRow]:
    rows = journal.in_force(BOOK).filter(change__team__league=league)
    return rows.select_related("change__team").order_by("id")


def _matter(ending: Season | Competition) -> str:
    return f"{'season' if isinstance(ending, Season) else 'competition'}-{ending.pk}"


def _tell(act: Act, team: Team, about: str, text: str) -> None:
    notify(
        act.league,
        member_id=team.coach_id,
        kind=Kind.RULES,
        subject=f"{about}-{act.pk}-{team.pk}",
        text=text,
        link=act.league.url("ledger", team.pk),
    )


def _clubs(
    league: League,
    teams: Sequence[Team],
    *,
    entered: set[int],
    places: Mapping[int, int],
    totals: Mapping[int, Totals],
) -> list[Club]:
    wins = trophies.wins_in(league)
    clubs = []
    for team in teams:
        upgrades = ground_status(ground_of(team), league.rules).upgrades
        holds = [f"upgrade-{each.key}" for each in upgrades]
        holds += [f"trophy-{key}" for key in trophies.held_by(team, wins)]
        club = replace(
            awards.club_of(team),
            holds=frozenset(holds),
            place=places.get(team.pk),
            is_entered=team.pk in entered,
            figures=totals[team.pk].team,
            players_figures=totals[team.pk].players,
        )
        clubs.append(club)
    return clubs


def _totals(
    due: Sequence[HeldRule], fixtures: QuerySet[Fixture], corrected: Corrected | None = None
) -> Mapping[int, Totals]:
    """Returns each team's figures over those fixtures, if any rule reads one."""
    totals: dict[int, Totals] = defaultdict(Totals)
    wanted = {figure for _, rule in due for figure in rule.figures}
    revisions = Revision.objects.filter(result__fixture__in=fixtures if wanted else [])
    for revision in revisions.select_related("result__fixture").iterator():
        fixture = revision.result.fixture
        is_corrected = corrected and corrected.fixture == fixture
        settlement = corrected.settlement if corrected and is_corrected else revision.settlement
        for side, team in zip(SIDES, (fixture.home_id, fixture.away_id), strict=True):
            if settlement:
                gap = revision.match.snapshot.value_gap(side) if IN_GOLD in wanted else 0
                totals[team].add(settlement, side, gap)
    return totals
