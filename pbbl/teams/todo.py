"""What a roster needs from its coach."""

from collections.abc import Iterator

from pbbl.leagues.models import League
from pbbl.leagues.todo import Task
from pbbl.rules.teams.roster import FEWEST_PLAYERS
from pbbl.teams.models import Team


def roster_tasks(league: League, team: Team) -> Iterator[Task]:
    rows = list(team.players.filter(status__in=["active", "journeyman"]).order_by("number"))
    for row in rows:
        if row.status == "active" and row.as_value().improvements_due:
            text = f"{row} of {team} has earned an improvement."
            yield Task(text, "Improve", league.url("improve", row.pk), "Due before the next match.")
    hire = league.url("hire", team.pk)
    if any(row.status == "journeyman" for row in rows):
        text = f"{team} can keep a journeyman."
        yield Task(text, "Hire", hire, "He leaves when the next match starts.")
    if not team.has_played and len(rows) < FEWEST_PLAYERS:
        yield Task(f"{team} need {FEWEST_PLAYERS} players for their first match.", "Hire", hire)
