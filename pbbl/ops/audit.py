"""Folds every ledger, journal and log again, and names each stored value that differs."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Q, QuerySet
from msgspec import ValidationError

from kicking.models import Kick
from matches.models import Competition, Fixture, Match, Result, Revision, Tally
from matches.reports import results, tallies
from pbbl.competition.standings import places_in, standings_of
from pbbl.house_rules.models import Bounty
from pbbl.house_rules.services.bounties import is_astray
from pbbl.leagues.acts import M
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import League, Season
from pbbl.rules.match.referee import referee
from pbbl.rules.match.settlement import settle
from pbbl.rules.season.places import first_and_second
from pbbl.rules.season.table import COUNTS
from pbbl.rules.sides import SIDES
from pbbl.rules.teams.roster import team_value
from pbbl.rules.values import to_json
from pbbl.teams import ledger, rosters, trophies
from pbbl.teams.models import LedgerRow, Team
from stadiums import grounds


@dataclass(frozen=True)
class Finding:
    text: str
    is_warning: bool = False


def audit(league: League) -> Iterator[Finding]:
    yield from _each(league, league.teams.all(), _audit_team)
    yield from _each(league, Match.objects.filter(fixture__season__league=league), _audit_match)
    yield from _each(league, league.seasons.all(), _audit_season)
    yield from _each(league, Bounty.objects.filter(season__league=league), _audit_bounty)


def _each(
    league: League, rows: QuerySet[M], check: Callable[[M], Iterator[Finding]]
) -> Iterator[Finding]:
    """Looks with no lock, so that play goes on, and looks again under it at what seems wrong."""
    for pk in rows.order_by("pk").values_list("pk", flat=True):
        if _seems_right(rows.filter(pk=pk), check):
            continue
        with league_lock(league.pk):
            row = rows.filter(pk=pk).first()
            try:
                found = list(check(row)) if row else []
            except ValidationError as error:
                found = [Finding(f"{row}: a stored value cannot be read. {error}")]
        yield from found


def _seems_right(row: QuerySet[M], check: Callable[[M], Iterator[Finding]]) -> bool:
    try:
        return not list(check(row.get()))
    except (ValidationError, ObjectDoesNotExist, LookupError):  # Perhaps a change half seen.
        return False


def _audit_season(season: Season) -> Iterator[Finding]:
    with_results = season.fixtures.filter(result__isnull=False)
    for fixture in with_results.exclude(status=Fixture.Status.PLAYED):
        yield Finding(f"{fixture} ({season}): it has a result, but is {fixture.status}.")
    rules = season.league.rules
    for competition in season.competitions.exclude(ending=Competition.Ending.BROUGHT_IN):
        for stage in competition.stages.exclude(final_table=None):
            recounted = {team: row for row, team in standings_of(stage, rules, afresh=True)}
            for row, team in standings_of(stage, rules):
                counts = {name: getattr(recounted[team], name) for name in COUNTS}
                yield from _compare(
                    f"{competition.title}, final table, {team}", to_json(row), counts
                )
        if competition.ending:
            champion, _ = first_and_second(places_in(competition, rules))
            if champion != competition.champion_id:
                text = f"{competition.title}: its results would now name another champion."
                yield Finding(text, is_warning=True)


def _audit_bounty(bounty: Bounty) -> Iterator[Finding]:
    if is_astray(bounty):
        yield Finding(f"{bounty}: it is {bounty.status}, which his history does not bear out.")


def _compare(
    subject: object, stored: Mapping[str, object], expected: Mapping[str, object]
) -> Iterator[Finding]:
    for name, right in expected.items():
        if stored.get(name) != right:
            label = name.replace("_", " ")
            yield Finding(f"{subject}: {label} is {stored.get(name)}, but should be {right}.")


def _audit_team(team: Team) -> Iterator[Finding]:
    roster = rosters.refolded(team)
    live = Match.objects.filter(
        Q(fixture__home=team) | Q(fixture__away=team), status=Match.Status.LIVE
    )
    expected = to_json(roster) | {
        "treasury": ledger.balance(team),
        "building_fund": ledger.balance(team, ledger.Purse.BUILDING_FUND),
        "own_race": to_json(team.league.rules.own_race(team.race_key)),
        "roster_value": team_value(roster),
        "in_match": live.exists(),
    }
    players = expected.pop("players")
    yield from _compare(team, vars(team), expected)

    stored = {player.id: to_json(player) for player in rosters.roster_of(team).players}
    for player in players:
        if player["id"] in stored:
            yield from _compare(f"{team}, {player['name']}", stored.pop(player["id"]), player)
        else:
            yield Finding(f"{team}: {player['name']} is missing from the roster.")
    for player in stored.values():
        yield Finding(f"{team}: {player['name']} is on the roster, but was never signed.")
    ground = to_json(grounds.ground_of(team))
    refolded = to_json(grounds.refolded(team))
    yield from _compare(f"{team}, the ground", ground, refolded)
    yield from _audit_tallies(team)


def _audit_tallies(team: Team) -> Iterator[Finding]:
    names = dict(team.players.values_list("id", "name"))
    stored, right = (
        {(each.player_id, each.season_id): vars(each) for each in rows}
        for rows in (Tally.objects.filter(player__team=team), tallies.counted(names))
    )
    for key in stored | right:
        figures = {name: right.get(key, {}).get(name) for name in ("played", *tallies.FIGURES)}
        yield from _compare(f"{team}, the totals of {names[key[0]]}", stored.get(key, {}), figures)


def _audit_match(match: Match) -> Iterator[Finding]:
    log = match.log()
    fixture = match.fixture
    subject = f"{fixture} ({fixture.season})"
    state = referee(match.snapshot, log)
    yield from _compare(subject, vars(match), {"sequence": len(log)})
    if match.status == Match.Status.LIVE:
        score = {"home_score": state.home.score, "away_score": state.away.score}
        yield from _compare(subject, vars(match), score | {"is_over": state.phase == "after"})
    if not match.has_effects:
        return
    revision = match.revisions.order_by("number").last()
    result = Result.objects.filter(revision=revision).first()
    if revision is None or (result is None and match.status == Match.Status.SETTLED):
        yield Finding(f"{subject}: it is confirmed, but has no result.")
        return
    score = {
        "home_score": revision.settlement.home.score,
        "away_score": revision.settlement.away.score,
    }
    yield from _compare(f"{subject}, the match", vars(match), score)
    if settle(state).consequences != revision.settlement.consequences:
        text = f"{subject}: today's rules would settle its log differently. The result stands."
        yield Finding(text, is_warning=True)
    yield from _audit_effects(subject, match, revision)
    if result:
        yield from _audit_flat_rows(subject, result, revision)


def _audit_effects(subject: str, match: Match, revision: Revision) -> Iterator[Finding]:
    for side in SIDES:
        team = match.fixture.team(side)
        settled = revision.settlement.side(side)
        rows = revision.change(side).journal_rows.exclude(book=trophies.BOOK).order_by("id")
        # A correction pays only the difference.
        paid = LedgerRow.objects.filter(change__in=match.revisions.values(f"{side}_change"))
        stored = {
            "gold": sum(paid.filter(purse=ledger.Purse.TREASURY).values_list("amount", flat=True)),
            "effects": list(rows.values_list("effect", flat=True)),
        }
        expected = {
            "gold": sum(item.amount for item in settled.gold),
            "effects": to_json(settled.roster_effects + settled.ground_effects),
        }
        yield from _compare(f"{subject}, {team}", stored, expected)


def _audit_flat_rows(subject: str, result: Result, revision: Revision) -> Iterator[Finding]:
    settlement = revision.settlement
    yield from _compare(subject, vars(result), results.result_figures(settlement))
    team_results = {row.team_id: vars(row) for row in result.team_results.all()}
    appearances = {row.player.key: vars(row) for row in result.appearances.select_related("player")}
    for side in SIDES:
        team = result.fixture.team(side)
        figures = results.team_result_figures(settlement, side)
        yield from _compare(f"{subject}, {team}", team_results.get(team.pk, {}), figures)
        for each in (p for p in settlement.side(side).performances if not p.is_hired_for_the_day):
            stored = appearances.get(each.player, {})
            yield from _compare(f"{subject}, {each.name}", stored, results.appearance_figures(each))
    kicks = Kick.objects.filter(act=revision.act_id, outcome="goal").count()
    goals = sum(row["field_goals"] for row in appearances.values())
    yield from _compare(subject, {"kicks_recorded": kicks}, {"kicks_recorded": goals})
