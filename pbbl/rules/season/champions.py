"""Who won a season."""

from collections.abc import Sequence

from pbbl.rules.season.table import Row
from pbbl.rules.values import Value


class Final(Value):
    teams: tuple[int | None, int | None]
    winner: int | None


def first_and_second(table: Sequence[Row], final: Final | None) -> tuple[int | None, int | None]:
    """By the final, or with no play-offs by the table. Nobody wins a season with no match."""
    if final:
        loser = next((team for team in final.teams if team != final.winner), None)
        return final.winner, loser if final.winner else None
    ranked = sorted(table, key=lambda row: row.seed) if any(row.played for row in table) else []
    first, second, *_ = *(row.team for row in ranked), None, None
    return first, second
