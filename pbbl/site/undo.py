"""Undoing a slip. It lives here because one change can touch the roster and the ground."""

from pbbl.accounts.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.press.posts import withdraw
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.locks import lock_for
from pbbl.teams.models import Change
from stadiums import grounds


@once_per_key("undo_change")
def undo_change(act: Act, *, change: Change) -> None:
    team = lock_for(act, change.team)
    if journal.next_to_undo(team) != change:
        raise Refused(
            "That is not the team's latest change. Changes are undone newest first, back to "
            "the last match, season's end or ruling."
        )
    ledger.reverse(journal.replace_change(act, team, change), change)
    rosters.refold(team)
    if any(len(player.pending_rolls) > 1 for player in rosters.roster_of(team).players):
        raise Refused("He has made his next improvement roll since, so that choice stands.")
    grounds.refold(team)
    withdraw(act.league_id, f"act-{change.act_id}")
    act.describe(f"Undid: {change.act.summary}", act.league.url("ledger", team.pk))
