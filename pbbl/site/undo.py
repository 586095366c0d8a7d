"""Undoing a slip. It lives here because one change can touch the roster and the ground."""

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.press.posts import withdraw
from pbbl.rules.teams.effects import Improved, RosterEffect
from pbbl.rules.values import from_json
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.models import Change, Player, Team
from pbbl.teams.permissions import team_to_change
from stadiums import grounds


@once_per_key("undo_change")
def undo_change(act: Act, *, change: Change) -> None:
    team = team_to_change(act, change.team)
    if journal.next_to_undo(team) != change:
        raise Refused(_why_not(team, change))
    ledger.reverse(journal.replace_change(act, team, change), change)
    rosters.refold(team)
    grounds.refold(team)
    withdraw(act.league_id, f"act-{change.act_id}")
    page = "ledger" if change.ledger_rows.exists() else "team"
    act.describe(f"Undid: {change.act.summary}", act.league.url(page, team.pk))


def player_improved_by(change: Change) -> Player | None:
    stored = change.journal_rows.filter(book=rosters.BOOK).values_list("effect", flat=True)
    for effect in from_json(list[RosterEffect], list(stored)):
        if isinstance(effect, Improved) and not effect.improvement.is_gift:
            return change.team.players.get(key=effect.player)
    return None


def _why_not(team: Team, change: Change) -> str:
    if change.undo == Change.Undo.ALLOWED and team.changes.filter(replaces=change).exists():
        return "That has been undone already."
    if change.pk in journal.final_choices(team):
        return "He has made his next improvement roll since, so that choice stands."
    return (
        "That is not the team's latest change. Changes are undone newest first, back to "
        "the last match, season's end or ruling."
    )
