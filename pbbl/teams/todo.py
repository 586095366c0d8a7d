"""The to-do items that a roster gives its coach."""

from collections.abc import Iterator, Sequence

from pbbl.leagues.models import League
from pbbl.leagues.todo import Task
from pbbl.rules.teams.market import Market
from pbbl.rules.teams.roster import FEWEST_PLAYERS
from pbbl.teams.models import Player, Team
from pbbl.teams.rosters import empty_roster


def squads_of(teams: Sequence[Team]) -> dict[int, list[Player]]:
    squads: dict[int, list[Player]] = {team.pk: [] for team in teams}
    rows = Player.objects.filter(team__in=teams, status__in=["active", "journeyman"])
    for row in rows.order_by("number"):
        squads[row.team_id].append(row)
    return squads


def tasks_between_matches(league: League, teams: Sequence[Team]) -> list[Task]:
    free = [team for team in teams if not team.in_match]
    squads = squads_of(free)
    return [task for team in free for task in roster_tasks(league, team, squads[team.pk])]


def roster_tasks(league: League, team: Team, rows: list[Player]) -> Iterator[Task]:
    for row in rows:
        if row.status == "active" and row.as_value().improvements_due:
            text = f"{row} of {team} has earned an improvement."
            yield Task(
                text=text,
                action="Improve",
                url=league.url("improve", row.pk),
                detail="Due before the next match.",
            )
    hire = league.url("hire", team.pk)
    if _can_keep_a_journeyman(league, team, rows):
        text = f"{team} can keep a journeyman."
        yield Task(
            text=text, action="Hire", url=hire, detail="He leaves when the next match starts."
        )
    if not team.has_played and len(rows) < FEWEST_PLAYERS:
        yield Task(
            text=f"{team} need {FEWEST_PLAYERS} players for their first match.",
            action="Hire",
            url=hire,
        )


def _can_keep_a_journeyman(league: League, team: Team, rows: list[Player]) -> bool:
    """Whether one can be hired. One with an improvement due has no price yet, so he counts."""
    if all(row.status != "journeyman" for row in rows):
        return False
    players = tuple(row.as_value() for row in rows)
    market = Market(empty_roster(team).but(players=players), league.rules, team.treasury)
    journeymen = (player for player in players if player.status == "journeyman")
    return any(each.improvements_due or not market.take_on(each).obstacle for each in journeymen)
