"""What a league's own rules do when a season ends and closes, and taking that back."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from matches.models import Fixture, Revision
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, notify
from pbbl.rules.house import season_figures
from pbbl.rules.house.grammar import IN_GOLD
from pbbl.rules.house.off_the_pitch import Award, Club, at_a_close, rules_of_a_close
from pbbl.rules.house.season_figures import Totals
from pbbl.rules.match.differences import improvements_kept
from pbbl.rules.money import Item, gold
from pbbl.rules.season.table import Row
from pbbl.rules.sides import SIDES
from pbbl.rules.stadiums.ground import ground_status
from pbbl.teams import awards, journal, ledger, rosters, trophies
from pbbl.teams.models import Change, JournalRow, Team
from stadiums.grounds import ground_of

BOOK = "prizes"  # One row for each team that a close's rules touched, with what they did in words.


def give_prizes(
    act: Act, season: Season, table: Sequence[Row], teams: Sequence[Team]
) -> dict[int, Award]:
    """Plays the rules of a season's end and close. Returns what each team got, by its id."""
    league = act.league
    if not rules_of_a_close(league.rules):
        return {}
    clubs = _clubs(act, season, table, teams)
    given = at_a_close(
        list(clubs.values()), league.rules, awards.kept_dice(league, _matter(season))
    )
    for team in (each for each in teams if each.pk in given):
        award = given[team.pk]
        change = journal.begin_change(act, team)
        awards.give(change, award, matter=_matter(season))
        roster = clubs[team.pk].roster
        names = ((name, str(roster.player(player) or "")) for name, player in award.trophies)
        trophies.award(change, names, season=season, occasion=act.pk)
        journal.write(change, BOOK, [{"season": season.pk, "told": award.told}])
        _tell(act, team, " ".join(award.told))
    return given


def take_back_prizes(act: Act, season: Season) -> list[str]:
    """Undoes `give_prizes`, and returns in words what had been spent.

    Gold that is gone is forgiven, until the next close pays it again.
    """
    left_over: list[str] = []
    for row in _rows(season).select_related("change__team"):
        team = row.change.team
        change = journal.replace_change(act, team, row.change)
        forgiven = 0
        paid = row.change.ledger_rows.filter(forgiven_for="")
        for each in paid.order_by("amount"):
            item = Item(f"Taken back: {each.label}", -each.amount)
            forgiven += ledger.move(change, item, each.purse, matter=_matter(season))
        before = rosters.roster_of(team)
        rosters.refold(team)
        told = [f"{gold(forgiven)} was spent, and is forgiven."] if forgiven else []
        told += improvements_kept(before, rosters.roster_of(team))
        opening = f"{season} is open again, so what its close gave {team} is taken back."
        _tell(act, team, " ".join([opening, *told]))
        left_over += (f"{team}: {line}" for line in told)
    return left_over


def prizes_of(season: Season) -> list[str]:
    """Returns what the rules of a season's close did, in words."""
    return [line for row in _rows(season) for line in row.effect["told"]]


def _rows(season: Season) -> QuerySet[JournalRow]:
    closes = Change.objects.filter(act__league=season.league_id, act__kind="close_season")
    return journal.in_force(BOOK).filter(change__in=closes, effect__season=season.pk).order_by("id")


def _matter(season: Season) -> str:
    return f"season-{season.pk}"


def _tell(act: Act, team: Team, text: str) -> None:
    link = act.league.url("ledger", team.pk)
    subject = f"prizes-{act.pk}-{team.pk}"
    notify(
        act.league, member_id=team.coach_id, kind=Kind.RULES, subject=subject, text=text, link=link
    )


def _clubs(
    act: Act, season: Season, table: Sequence[Row], teams: Sequence[Team]
) -> dict[int, Club]:
    rules = act.league.rules
    wanted = {figure for _, rule in rules_of_a_close(rules) for figure in rule.figures}
    totals = _totals(season, with_gaps=IN_GOLD in wanted) if wanted else defaultdict(Totals)
    places = season_figures.places(table, _rounds_reached(season))
    entered = {row.team for row in table if not row.has_left}
    wins = trophies.wins_in(act.league)
    clubs = {}
    for team in teams:
        upgrades = ground_status(ground_of(team), rules).upgrades
        holds = [f"upgrade-{each.key}" for each in upgrades]
        holds += [f"trophy-{key}" for key in trophies.held_by(team, wins)]
        clubs[team.pk] = replace(
            awards.club_of(team),
            holds=frozenset(holds),
            place=places.get(team.pk),
            is_entered=team.pk in entered,
            figures=totals[team.pk].team,
            players_figures=totals[team.pk].players,
        )
    return clubs


def _totals(season: Season, *, with_gaps: bool) -> Mapping[int, Totals]:
    totals: dict[int, Totals] = defaultdict(Totals)
    revisions = Revision.objects.filter(result__fixture__season=season).select_related(
        "result__fixture"
    )
    for revision in revisions.exclude(result__fixture__kind=Fixture.Kind.FRIENDLY).iterator():
        fixture = revision.result.fixture
        settlement = revision.settlement
        for side, team in zip(SIDES, (fixture.home_id, fixture.away_id), strict=True):
            gap = revision.match.snapshot.value_gap(side) if with_gaps else 0
            totals[team].add(settlement, side, gap)
    return totals


def _rounds_reached(season: Season) -> dict[int, int]:
    reached: dict[int, int] = {}
    for tie in season.ties.order_by("round"):
        reached |= {team: tie.round for team in (tie.top_id, tie.bottom_id) if team}
        if tie.winner_id:
            reached[tie.winner_id] = tie.round + 1
    return reached
