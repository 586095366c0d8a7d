"""The Elo ratings of a league's teams or coaches."""

from typing import Any, Literal

from matches.models import TeamResult
from pbbl.rules.season.ratings import ratings


def rating_histories(
    league_id: int, *, of: Literal["team", "coach"]
) -> dict[int, list[tuple[int, float]]]:
    """Returns each one's ratings, the latest last. Friendlies and forfeits are not rated."""
    rows = TeamResult.objects.filter(
        result__fixture__season__league=league_id,
        result__fixture__stage__isnull=False,
        is_forfeit=False,
    )
    sides: list[Any] = list(rows.order_by("result__at", "result", "id").values_list(of, "outcome"))
    pairs = zip(sides[::2], sides[1::2], strict=True)
    return ratings((one, other, outcome) for (one, outcome), (other, _) in pairs)
