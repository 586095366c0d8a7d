"""Rolling for an improvement, and choosing it."""

from pbbl.core.refusals import Refused
from pbbl.leagues import dice
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.dice import D6, TWO_D6, Roll
from pbbl.rules.teams.effects import Improved, ImprovementRolled
from pbbl.rules.teams.improvements import choices
from pbbl.teams import journal, rosters
from pbbl.teams.models import Change, Player
from pbbl.teams.permissions import team_to_change


@once_per_key("roll_improvement")
def roll_improvement(act: Act, *, player: Player, faces: tuple[int, int] | None = None) -> None:
    """Records a player's improvement roll. With no `faces`, the site rolls the dice."""
    team = team_to_change(act, player.team)
    current = rosters.find(rosters.roster_of(team), player)
    if not current.improvements_due:
        raise Refused(f"{current} has no improvement due.")
    if current.pending_rolls:
        raise Refused(f"{current} has rolled already. That roll stands.")
    if faces and not all(face in D6.totals for face in faces):
        raise Refused(f"A D6 gives {D6.span}.")
    roll = Roll(sum(faces), faces) if faces else dice.roll(TWO_D6)
    change = journal.begin_change(act, team, Change.Undo.PASSES_OVER)
    rosters.apply(change, [ImprovementRolled(current.id, roll)])
    summary = f"{team}: {current}'s improvement roll is {roll.by_faces}."
    act.describe(summary, act.league.url("player", player.pk))


@once_per_key("choose_improvement")
def choose_improvement(act: Act, *, player: Player, choice: str) -> None:
    team = team_to_change(act, player.team)
    current = rosters.find(rosters.roster_of(team), player)
    if not (current.improvements_due and current.pending_rolls):
        raise Refused(f"{current} has no improvement roll to spend.")
    roll = current.pending_rolls[0]
    legal = (each for group in choices(current, roll, act.league.rules).values() for each in group)
    chosen = next((each for each in legal if str(each) == choice), None)
    if chosen is None:
        raise Refused(f"That is not open to {current} on a roll of {roll.total}.")
    change = journal.begin_change(act, team, Change.Undo.ALLOWED)
    rosters.apply(change, [Improved(current.id, chosen)])
    act.describe(f"{team}: {current} gained {chosen}.", act.league.url("player", player.pk))
