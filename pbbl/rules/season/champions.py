"""Who won a season."""

from collections.abc import Sequence

from pbbl.rules.season.table import Row
from pbbl.rules.values import Value


class Final(Value):
    """The last tie of the play-offs. A team or the winner is None until it is known."""

    teams: tuple[int | None, int | None]
    winner: int | None


def first_and_second(table: Sequence[Row], final: Final | None) -> tuple[int | None, int | None]:
    """Returns the champion and the runner-up, each None if there is none.

    The final decides, or with no play-offs the table. Nobody wins a season with no match.
    """
    if final:
        loser = next((team for team in final.teams if team != final.winner), None)
        return (final.winner, loser) if final.winner else (final.winner, None)
    if not any(row.played for row in table):
        return None, None
    ranked = sorted(table, key=lambda row: row.seed)
    runner_up = ranked[1].team if len(ranked) > 1 else None
    return ranked[0].team, runner_up
