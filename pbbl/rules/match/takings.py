"""The sums after a match: points, gold and Fan Factor."""

from collections.abc import Mapping

from pbbl.rules.dice import TWO_D6, Dice, d6s
from pbbl.rules.money import K
from pbbl.rules.season.table import Outcome
from pbbl.rules.settings import Rules

GOLD_STEP = 10 * K
MOST_WINNINGS = 200 * K  # Above a doubled play-off's.
# After a concession, a player with this many points leaves on this D6 or less.
WALKS_OUT_FROM = 51
WALKS_OUT_ON = 3
FANS_LOST_BY_CONCEDING = 1
COST_OF_CONCEDING = (
    f"By choice, he gives up his winnings and MVP, drops {FANS_LOST_BY_CONCEDING} Fan Factor, "
    "and may lose his best players."
)

IN_WORDS = (
    "Winnings: (D6 + FAME) × 10k, and 10k more for a win or a draw. The winner may roll again. "
    "Fan Factor: a winner gains 1 if 3D6 is above it. A loser loses 1 if 2D6 is below it. "
    "On a draw, 2D6 above it gains 1 and below it loses 1."
)


def star_player_points(deeds: Mapping[str, int], rules: Rules) -> int:
    """Returns the Star Player Points that these counts of deeds earn."""
    worth = {
        "completion": rules.completion_spp,
        "casualty": rules.block_spp,
        "interception": rules.interception_spp,
        "touchdown": rules.touchdown_spp,
        "field_goal": rules.field_goal_spp,
        "mvp": rules.mvp_spp,
    }
    return sum(worth[deed] * times for deed, times in deeds.items())


def winnings(die: int, fame: int, outcome: Outcome) -> int:
    """Returns the gold that a team wins with that D6."""
    bonus = 0 if outcome == "loss" else 1
    return (die + fame + bonus) * GOLD_STEP


def spiralling_expenses(team_value: int, rules: Rules, *, treasury: int) -> int:
    """Returns a team's expenses, which never exceed its `treasury` after winnings."""
    if team_value < rules.expenses_from:
        return 0
    steps = 1 + (team_value - rules.expenses_from) // rules.expenses_step
    return min(treasury, steps * GOLD_STEP)


def fan_factor_dice(outcome: Outcome) -> Dice:
    """Returns the dice that a team rolls for Fan Factor after that outcome."""
    return d6s(3) if outcome == "win" else TWO_D6


def fan_factor_step(total: int, fan_factor: int, outcome: Outcome) -> int:
    """Returns the change in Fan Factor for that roll: 1, 0 or -1."""
    if total > fan_factor and outcome != "loss":
        return 1
    return -1 if total < fan_factor and outcome != "win" else 0


def fan_factor_hint(fan_factor: int, outcome: Outcome) -> str:
    """Returns what the Fan Factor roll needs, in words."""
    gain = f"Above {fan_factor} gains 1."
    loss = f"Below {fan_factor} loses 1."
    return {"win": gain, "draw": f"{gain} {loss}", "loss": loss}[outcome]
