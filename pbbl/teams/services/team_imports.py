"""Bringing in a team from elsewhere."""

from pbbl.core.limits import NAME_LENGTH
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.models import Act, Member
from pbbl.press.notifications import Kind, notify
from pbbl.rules.money import Item
from pbbl.rules.teams import team_imports
from pbbl.rules.teams.roster import Roster
from pbbl.rules.values import to_json
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.colours import KITS
from pbbl.teams.models import TeamImport
from pbbl.teams.services.creation import (
    coach_for,
    give_the_building_fund,
    require_free_name,
    require_room,
)

MOST_WAITING = 10  # For one coach.


@once_per_key("bring_in_team", returns=TeamImport)
def bring_in_team(
    act: Act, *, name: str, roster: Roster, treasury: int, source: str, coach: Member | None = None
) -> TeamImport:
    """Imports a team.

    One that has played waits for approval, unless a commissioner brings it in. `source` is a digest
    of what the file held.
    """
    league = act.league
    coach = coach_for(act, coach)
    if earlier := league.team_imports.filter(source=source).first():
        raise Refused(f"That roster has been brought in already, as {earlier.team or earlier}.")
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refused(f"Give the team a name, of {NAME_LENGTH} characters at most.")
    require_free_name(league, name)
    if league.team_imports.filter(coach=coach, team=None).count() >= MOST_WAITING:
        raise Refused(f"{MOST_WAITING} of your teams wait for the commissioner already.")
    roster = team_imports.as_brought_in(roster, treasury, league.rules)
    is_experienced = roster.has_played
    team_import = league.team_imports.create(
        coach=coach,
        name=name,
        source=source,
        roster=to_json(roster),
        treasury=treasury,
    )
    if is_experienced and not (act.by and act.by.is_commissioner):
        act.describe(f"Asked to bring in {name}.", league.url("team_import", team_import.pk))
        return team_import
    if is_experienced:
        require_commissioner(act)
    return _admit(act, team_import)


@once_per_key("admit_team", returns=TeamImport)
def admit_team(act: Act, *, team_import: TeamImport) -> TeamImport:
    require_commissioner(act, team_import.league_id)
    league = act.league
    team_import = _admit(act, _fresh_waiting(team_import))
    notify(
        league,
        member_id=team_import.coach_id,
        kind=Kind.PETITION,
        subject=f"act-{act.pk}",
        text=act.summary,
        link=act.link,
    )
    return team_import


def require_say_over(member: Member, team_import: TeamImport) -> None:
    if member.pk != team_import.coach_id and not member.is_commissioner:
        raise Forbidden("Only its coach, or a commissioner, can do that.")


@once_per_key("turn_away_team")
def turn_away_team(act: Act, *, team_import: TeamImport, reason: str) -> None:
    """Deletes a waiting import: a commissioner refuses it, or its own coach withdraws it."""
    if act.by_id != team_import.coach_id:
        require_commissioner(act, team_import.league_id)
    _fresh_waiting(team_import).delete()
    summary = f"{team_import} will not be brought in."
    if reason:
        summary += f" Reason: {reason}"
    act.describe(summary, act.league.url("import_team"))
    if act.as_commissioner:
        notify(
            act.league,
            member_id=team_import.coach_id,
            kind=Kind.PETITION,
            subject=f"act-{act.pk}",
            text=summary,
            link=act.link,
        )


def _fresh_waiting(team_import: TeamImport) -> TeamImport:
    if (team_import := fresh(team_import)).team_id:
        raise Refused(f"{team_import} are in the league already.")
    return team_import


def _admit(act: Act, team_import: TeamImport) -> TeamImport:
    league = act.league
    roster = team_import.as_roster()
    require_free_name(league, team_import.name)
    require_room(league)
    if team_import.coach.was_removed:
        raise Refused(f"The coach of {team_import} has left the league.")
    colour, trim = KITS[league.teams.count() % len(KITS)]
    team = league.teams.create(
        coach=team_import.coach,
        name=team_import.name,
        colour=colour,
        trim=trim,
        **rosters.race_columns(roster.race_key, league.rules),
    )
    team_import.team = team
    team_import.save(update_fields=["team"])
    change = journal.begin_change(act, team)
    ledger.post(change, [Item("Opening balance", team_import.treasury)])
    if not roster.has_played:
        give_the_building_fund(change, league.rules)
    rosters.apply(change, team_imports.opening_balance(roster))
    act.on_own_team = act.as_commissioner and act.by_id == team.coach_id
    act.describe(f"Brought in {team} ({team.race.name}).", league.url("team", team.pk))
    return team_import
