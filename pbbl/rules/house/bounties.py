"""Bounties: who may stake one, and what earns it."""

from pbbl.rules.match.settlement import Performance
from pbbl.rules.money import K, gold, shortfall
from pbbl.rules.settings import Rules
from pbbl.rules.teams.player import Player

LEAST_STAKE = 10 * K
MOST_STAKE = 1_000 * K
COUNTED_CAUSES = ("block", "foul")


def obstacle_to_staking(
    rules: Rules, player: Player, amount: int, *, treasury: int | None, is_playing: bool
) -> str:
    """Returns why that cannot be staked on him, or "". The league has no `treasury` to run out."""
    if rules.bounties == "off":
        return "This league plays without bounties."
    if player.status != "active":
        return f"{player} is not on a roster."
    if is_playing:
        return f"{player}'s team is in a match. Wait until that is confirmed."
    if not LEAST_STAKE <= amount <= MOST_STAKE:
        return f"A stake is from {gold(LEAST_STAKE)} to {gold(MOST_STAKE)}."
    return "" if treasury is None else shortfall(amount, treasury)


def is_earned(performance: Performance, *, counts_injuries: bool) -> bool:
    """Whether what an opponent did to him in that match earns the bounty on him."""
    if performance.died:
        return performance.died_of in COUNTED_CAUSES
    return counts_injuries and performance.was_maimed


def how_it_is_earned(rules: Rules) -> str:
    """Returns the league's terms for a bounty, in words."""
    harm = "kills or maims" if rules.bounties == "injuries" else "kills"
    return (
        f"A bounty on a player goes to the team that {harm} him by a block or a foul, after any "
        "apothecary and Regeneration. If he dies another way or leaves, or the season closes, the "
        "stake goes back. It cannot be withdrawn."
    )
