"""Boot Attack, in place of a block."""

from collections import Counter
from fractions import Fraction

from pbbl.rules.dice import D6
from pbbl.rules.teams.player import Player

RESULTS = {
    "stunned": "The target is stunned.",
    "prone": "The target is prone where he stands. No armour roll.",
    "nothing": "Nothing happens.",
    "slips": "The attacker is prone. No armour roll, and no turnover.",
}


def can_boot(player: Player) -> bool:
    return "Boot Attack" in player.skills


def boot_attack(die: int, *, strength: int, agility: int) -> str:
    """The stats are the target's."""
    if die in (1, 6):
        return "slips" if die == 1 else "stunned"
    return "prone" if die > max(strength, agility) else "nothing"


def boot_odds(*, strength: int, agility: int) -> dict[str, Fraction]:
    ways = Counter(boot_attack(die, strength=strength, agility=agility) for die in D6.totals)
    return {result: Fraction(ways[result], ways.total()) for result in RESULTS}
