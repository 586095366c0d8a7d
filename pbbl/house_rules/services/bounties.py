"""Staking a bounty, and keeping each one's gold where the league's history says that it belongs."""

from dataclasses import dataclass

from django.db.models import Q

from matches.models import Match
from pbbl.competition.queries import entries_in
from pbbl.core.refusals import Refused
from pbbl.house_rules.models import Bounty
from pbbl.leagues.acts import (
    after_each_act,
    fresh,
    once_per_key,
    require_commissioner,
    require_league,
)
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, notify
from pbbl.rules.house import bounties
from pbbl.rules.money import Item, gold
from pbbl.rules.sides import other
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.models import Change, Player, Team
from pbbl.teams.permissions import team_to_change

MOST_OPEN = 200  # In a league.


@once_per_key("stake_bounty")
def stake_bounty(act: Act, *, player: Player, backer: Team | None, amount: int) -> None:
    """Stakes a team's gold on a player. With no `backer`, a commissioner stakes the league's."""
    league = act.league
    require_league(act, player.team.league_id)
    target = fresh(player.team)
    if backer:
        backer = team_to_change(act, backer)
    else:
        require_commissioner(act)
    season = league.current_season()
    if season.status != Season.Status.RUNNING:
        raise Refused("A bounty can be staked only while a season is under way.")
    if backer == target:
        raise Refused("A bounty is staked on another team's player.")
    for team in filter(None, [target, backer]):
        if team.is_retired or not entries_in(season).filter(team=team).exists():
            raise Refused(f"{team} are not in {season}.")
    if season.bounties.filter(status=Bounty.Status.OPEN).count() >= MOST_OPEN:
        raise Refused(f"A league has {MOST_OPEN} open stakes at most.")
    if obstacle := bounties.obstacle_to_staking(
        league.rules,
        rosters.find(rosters.roster_of(target), player),
        amount,
        treasury=backer.treasury if backer else None,
        is_playing=target.in_match,
    ):
        raise Refused(obstacle)
    bounty = season.bounties.create(
        act=act,
        player=player,
        backer=backer,
        amount=amount,
        counts_injuries=league.rules.bounties == "injuries",
    )
    if backer:
        change = journal.begin_change(act, backer, Change.Undo.PASSES_OVER)
        ledger.spend(change, f"Staked: {bounty}", amount)
    summary = f"{backer or 'The league'} staked {gold(amount)} on {player} of {target}."
    act.describe(summary, league.url("bounties"))
    _tell(act, bounty, target, summary)


@dataclass(frozen=True)
class _Fate:
    status: str
    paid_to: int | None = None
    earned_in: Match | None = None


@after_each_act
def settle_bounties(act: Act) -> None:
    """Moves the gold of each bounty whose fate the act may have changed, forward or back."""
    own = Bounty.objects.filter(season__league=act.league_id)
    if not own.exists():  # Every act asks, and most leagues have none.
        return
    is_running = Q(season__status=Season.Status.RUNNING)
    is_at_large = Q(player__status="active", player__team__is_retired=False)
    in_doubt = (
        Q(player__team__in=Change.objects.filter(act=act).values("team"))
        | Q(is_held_up=True)
        | (Q(status=Bounty.Status.OPEN) & ~is_running)
        | (Q(status=Bounty.Status.RETURNED) & is_running & is_at_large)
    )
    for bounty in own.filter(in_doubt).select_related("season", "player__team").order_by("id"):
        _bring_to(act, bounty, _fate_of(bounty))


def is_astray(bounty: Bounty) -> bool:
    """Whether its gold is not where the league's history says, with nothing to hold it up."""
    fate = _fate_of(bounty)
    is_there = (bounty.status, bounty.paid_to_id) == (fate.status, fate.paid_to)
    return not (is_there or bounty.is_held_up)


def _fate_of(bounty: Bounty) -> _Fate:
    player = bounty.player
    if player.injuries and (earned := _earned(bounty)):
        return earned
    is_at_large = player.status == "active" and not player.team.is_retired
    if is_at_large and bounty.season.status == Season.Status.RUNNING:
        return _Fate(Bounty.Status.OPEN)
    return _Fate(Bounty.Status.RETURNED, paid_to=bounty.backer_id)


def _earned(bounty: Bounty) -> _Fate | None:
    team = bounty.player.team
    since = Match.objects.filter(
        Q(fixture__home=team) | Q(fixture__away=team),
        fixture__season=bounty.season,
        status__in=[Match.Status.SETTLED, Match.Status.ABANDONED],
        started_by__gt=bounty.act_id,
    )
    for match in since.select_related("fixture").defer("stored_snapshot").order_by("id"):
        side = match.fixture.side_of(team)
        for performance in match.latest_revision().settlement.side(side).performances:
            is_his = performance.player == bounty.player.key
            if is_his and bounties.is_earned(performance, counts_injuries=bounty.counts_injuries):
                return _Fate(Bounty.Status.COLLECTED, match.fixture.team(other(side)).pk, match)
    return None


def _bring_to(act: Act, bounty: Bounty, fate: _Fate) -> None:
    has_moved = (bounty.status, bounty.paid_to_id) != (fate.status, fate.paid_to)
    teams = (
        Team.objects.in_bulk(filter(None, [bounty.paid_to_id, fate.paid_to])) if has_moved else {}
    )
    bounty.is_held_up = any(team.in_match for team in teams.values())
    if has_moved and bounty.status == Bounty.Status.RETURNED and bounty.paid_to_id:
        # A coach's undo can bring this about, so none of it is forgiven.
        bounty.is_held_up |= teams[bounty.paid_to_id].treasury < bounty.amount
    if not bounty.is_held_up:
        if has_moved and bounty.paid_to_id:
            _move(
                act, bounty, teams[bounty.paid_to_id], Item(f"Taken back: {bounty}", -bounty.amount)
            )
        if has_moved and fate.paid_to:
            label = str(bounty) if fate.earned_in else f"Returned: {bounty}"
            _move(act, bounty, teams[fate.paid_to], Item(label, bounty.amount))
        bounty.status = fate.status
        bounty.paid_to_id = fate.paid_to
        bounty.earned_in = fate.earned_in
    bounty.save()


def _move(act: Act, bounty: Bounty, team: Team, item: Item) -> None:
    change = journal.begin_change(act, team, Change.Undo.PASSES_OVER)
    ledger.move(change, item, matter=f"bounty-{bounty.pk}")
    _tell(act, bounty, team, f"{item.label}: {gold(item.amount)} for {team}.")


def _tell(act: Act, bounty: Bounty, team: Team, text: str) -> None:
    notify(
        act.league,
        member_id=team.coach_id,
        kind=Kind.RULES,
        subject=f"bounty-{bounty.pk}-{act.pk}-{team.pk}",
        text=text,
        link=act.league.url("bounties"),
    )
