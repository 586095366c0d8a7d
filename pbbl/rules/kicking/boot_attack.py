"""Boot Attack, in place of a block."""

from collections import Counter
from fractions import Fraction

from pbbl.rules.dice import D6
from pbbl.rules.teams.player import Player

ENDS_A_BLITZ = "In a Blitz, the attacker may not move after it."
RESULTS = {
    "stunned": "The target is stunned.",
    "prone": "The target is prone where he stands. No armour roll.",
    "nothing": "Nothing happens.",
    "slips": "The attacker is prone. No armour roll, and no turnover.",
}


def can_boot(player: Player) -> bool:
    """Whether the player has the Boot Attack skill."""
    return "Boot Attack" in player.skills


def boot_attack(die: int, *, strength: int, agility: int) -> str:
    """Returns the key in `RESULTS` for a D6 against a target with these stats."""
    if die == 1:
        return "slips"
    if die == 6:
        return "stunned"
    return "prone" if die > max(strength, agility) else "nothing"


def boot_odds(*, strength: int, agility: int) -> dict[str, Fraction]:
    """Returns the chance of each result against a target with these stats."""
    ways = Counter(boot_attack(die, strength=strength, agility=agility) for die in D6.totals)
    return {result: Fraction(ways[result], ways.total()) for result in RESULTS}
