"""Making a team."""

from collections.abc import Iterator
from uuid import uuid4

from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.dice import any_seed
from pbbl.leagues.models import Act, League, Member
from pbbl.leagues.services.members import require_on_roll
from pbbl.rules.money import Item
from pbbl.rules.season.limits import obstacle_to_coaching
from pbbl.rules.settings import Rules
from pbbl.rules.teams.draft import Draft, quote
from pbbl.rules.teams.effects import AssetChanged, RosterEffect, Signed
from pbbl.rules.teams.names import made_up_names
from pbbl.rules.teams.player import rookie
from pbbl.rules.teams.roster import assets_of
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.models import Change, Team
from pbbl.teams.services.drafts import end_draft

MOST_TEAMS = 400


@once_per_key("create_team", returns=Team)
def create_team(
    act: Act, *, name: str, draft: Draft, colour: str, trim: str, coach: Member | None = None
) -> Team:
    league = act.league
    coach = coach_for(act, coach)
    require_free_name(league, name)
    require_room(league)
    if draft.race != league.rules.races.get(draft.race.key):
        raise Refused("The commissioner has just changed that race. Check the team again.")
    cost = quote(draft, league.rules)
    if cost.problems:
        raise Refused(" ".join(cost.problems))

    team = league.teams.create(
        coach=coach,
        name=name,
        colour=colour,
        trim=trim,
        **rosters.race_columns(draft.race.key, league.rules),
    )
    change = journal.begin_change(act, team)
    purchases = (item.but(amount=-item.amount) for item in cost.items)
    ledger.post(change, [Item("Starting gold", cost.budget), *purchases])
    give_the_building_fund(change, league.rules)
    rosters.apply(change, list(_first_roster(draft, league.rules)))
    act.describe(f"Founded {team} ({team.race.name}).", league.url("team", team.pk))
    end_draft(act)
    return team


def coach_for(act: Act, named: Member | None) -> Member:
    """The member who acts, unless a commissioner names another."""
    if act.by is None:
        raise Forbidden("A team needs a coach.")
    if named and named != act.by:
        require_commissioner(act, named.league_id)
    return require_room_for_a_team(act, require_on_roll(named or act.by))


def require_room_for_a_team(act: Act, coach: Member) -> Member:
    """Holds a coach to the league's limit of teams. A commissioner's own act waives it."""
    most = act.league.rules.teams_a_coach
    if most and not (act.by and act.by.is_commissioner):
        teams = coach.teams.filter(is_retired=False).count()
        if obstacle := obstacle_to_coaching(most, coach.name, teams):
            raise Refused(obstacle)
    return coach


def require_room(league: League) -> None:
    if league.teams.count() >= MOST_TEAMS:
        raise Refused(f"A league holds {MOST_TEAMS} teams at most.")


def require_free_name(league: League, name: str, *, but_for: Team | None = None) -> None:
    others = league.teams.exclude(pk=but_for.pk) if but_for else league.teams.all()
    # Compared here because SQLite folds the case of ASCII letters only.
    if name.casefold() in {taken.casefold() for taken in others.values_list("name", flat=True)}:
        raise Refused(f"This league already has a team called {name}.")


def give_the_building_fund(change: Change, rules: Rules) -> None:
    if rules.starting_fund and rules.stadiums:
        ledger.post(change, [Item("Starting kit", rules.starting_fund)], ledger.Purse.BUILDING_FUND)


def _first_roster(draft: Draft, rules: Rules) -> Iterator[RosterEffect]:
    spare_names = made_up_names(draft.race.key, any_seed(), {pick.name for pick in draft.picks})
    for number, pick in enumerate(draft.picks, start=1):
        name = pick.name or next(spare_names)
        yield Signed(
            rookie(
                pick.position, id=uuid4().hex, number=number, name=name, is_kicker=pick.is_kicker
            )
        )
    for asset, kind in assets_of(draft.race).items():
        if count := draft.assets.get(asset):
            yield AssetChanged(asset, count, kind.cost)
    if rules.free_fan_factor:
        yield AssetChanged("fan_factor", rules.free_fan_factor, price=0)
