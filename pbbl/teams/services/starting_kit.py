"""The free skills that a league may give each new team."""

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.teams.effects import Improved
from pbbl.rules.teams.improvements import free_choices
from pbbl.teams import journal, rosters
from pbbl.teams.models import Change, Player
from pbbl.teams.permissions import team_to_change


@once_per_key("give_free_skill")
def give_free_skill(act: Act, *, player: Player, skill: str) -> None:
    team = team_to_change(act, player.team)
    roster = rosters.roster_of(team)
    groups = free_choices(rosters.find(roster, player), roster, act.league.rules).values()
    chosen = next((each for group in groups for each in group if each.skill == skill), None)
    if chosen is None:
        raise Refused(f"{player} cannot have that as a free skill.")
    change = journal.begin_change(act, team, Change.Undo.ALLOWED)
    rosters.apply(change, [Improved(player.key, chosen)])
    act.describe(f"{team}: {player} starts with {skill}.", act.league.url("player", player.pk))
