"""Bringing in a team from elsewhere."""

from pbbl.accounts.refusals import Forbidden, Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.models import NAME_LENGTH, Act, Member
from pbbl.press.notifications import Kind, notify
from pbbl.rules.money import Item
from pbbl.rules.teams import arrivals
from pbbl.rules.teams.roster import Roster
from pbbl.rules.values import to_json
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.colours import KITS
from pbbl.teams.models import Arrival
from pbbl.teams.services.creation import coach_for, require_free_name, require_room

MOST_WAITING = 10  # For one coach.


@once_per_key("bring_in_team", returns=Arrival)
def bring_in_team(
    act: Act, *, name: str, roster: Roster, treasury: int, source: str, coach: Member | None = None
) -> Arrival:
    """`source` is a digest of what the file held. A commissioner's own word is his approval."""
    league = act.league
    coach = coach_for(act, coach)
    if earlier := league.arrivals.filter(source=source).first():
        raise Refused(f"That roster has been brought in already, as {earlier.team or earlier}.")
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refused(f"Give the team a name, of {NAME_LENGTH} characters at most.")
    require_free_name(league, name)
    if league.arrivals.filter(coach=coach, team=None).count() >= MOST_WAITING:
        raise Refused(f"{MOST_WAITING} of your teams wait for the commissioner already.")
    roster = arrivals.as_brought_in(roster, treasury, league.rules)
    is_experienced = roster.has_played
    arrival = league.arrivals.create(
        coach=coach,
        name=name,
        source=source,
        roster=to_json(roster),
        treasury=treasury,
    )
    if is_experienced and not (act.by and act.by.is_commissioner):
        act.describe(f"Asked to bring in {name}.", league.url("arrival", arrival.pk))
        return arrival
    if is_experienced:
        require_commissioner(act)
    return _admit(act, arrival)


@once_per_key("admit_team", returns=Arrival)
def admit_team(act: Act, *, arrival: Arrival) -> Arrival:
    require_commissioner(act, arrival.league_id)
    league = act.league
    arrival = _admit(act, _lock_waiting(arrival))
    notify(league, arrival.coach_id, Kind.PETITION, f"act-{act.pk}", act.summary, act.link)
    return arrival


def require_say_over(member: Member, arrival: Arrival) -> None:
    if member.pk != arrival.coach_id and not member.is_commissioner:
        raise Forbidden("Only its coach, or a commissioner, can do that.")


@once_per_key("turn_away_team")
def turn_away_team(act: Act, *, arrival: Arrival, reason: str) -> None:
    """Or its own coach withdraws it."""
    if act.by_id != arrival.coach_id:
        require_commissioner(act, arrival.league_id)
    _lock_waiting(arrival).delete()
    summary = f"{arrival} will not be brought in." + f" Reason: {reason}" * bool(reason)
    act.describe(summary, act.league.url("import_team"))
    if act.as_commissioner:
        notify(act.league, arrival.coach_id, Kind.PETITION, f"act-{act.pk}", summary, act.link)


def _lock_waiting(arrival: Arrival) -> Arrival:
    if (arrival := fresh(arrival)).team_id:
        raise Refused(f"{arrival} are in the league already.")
    return arrival


def _admit(act: Act, arrival: Arrival) -> Arrival:
    league, roster = act.league, arrival.as_roster()
    require_free_name(league, arrival.name)
    require_room(league)
    if arrival.coach.was_removed:
        raise Refused(f"The coach of {arrival} has left the league.")
    colour, trim = KITS[league.teams.count() % len(KITS)]
    team = arrival.team = league.teams.create(
        coach=arrival.coach, name=arrival.name, race_key=roster.race_key, colour=colour, trim=trim
    )
    arrival.save(update_fields=["team"])
    change = journal.begin_change(act, team)
    ledger.post(change, [Item("Opening balance", arrival.treasury)])
    rosters.apply(change, arrivals.opening_balance(roster))
    act.on_own_team = act.as_commissioner and act.by_id == team.coach_id
    act.describe(f"Brought in {team} ({team.race.name}).", league.url("team", team.pk))
    return arrival
