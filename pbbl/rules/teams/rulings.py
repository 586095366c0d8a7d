"""A commissioner's corrections to a player."""

from pbbl.rules.teams.effects import (
    Healed,
    Improved,
    Injured,
    Recovered,
    RollsStruck,
    RosterEffect,
    Unlearned,
)
from pbbl.rules.teams.improvements import all_skills, stat_increases
from pbbl.rules.teams.injuries import HARMS, STATS, Injury
from pbbl.rules.teams.market import Market
from pbbl.rules.teams.player import Player
from pbbl.rules.values import Value


class Ruling(Value):
    """One correction that a commissioner can choose, under a heading of the form."""

    heading: str
    label: str
    effect: RosterEffect


def rulings_for(player: Player, market: Market) -> dict[str, Ruling]:
    """Returns every correction that leaves the roster legal, by a key for the form."""
    found: dict[str, Ruling] = {}
    for each in player.improvements:
        found[f"unlearn:{each}"] = Ruling(
            "Take away", f"Loses {each}", Unlearned(player.id, str(each))
        )
    if player.pending_rolls:
        found["strike"] = Ruling("Take away", "Rolls his improvement again", RollsStruck(player.id))
    if player.misses_next_game:
        found["recover"] = Ruling("Heal", "Is fit for the next game", Recovered(player.id))
    for injury in player.lasting_injuries:
        label = f"Is rid of: {HARMS[injury.harm].label}"
        found[f"heal:{injury.harm}"] = Ruling("Heal", label, Healed(player.id, injury.harm))
    if player.status == "dead" and not market.no_room_for(player):
        found["heal:dead"] = Ruling(
            "Heal",
            "Is alive after all",
            Healed(player.id, "dead", market.free_number(player.number)),
        )
    if not player.is_with_team:
        return found

    for key, harm in HARMS.items():
        if key != "badly_hurt":
            effect = Injured(player.id, Injury(key))
            found[f"injure:{key}"] = Ruling("Injure", f"Suffers: {harm.label}", effect)
    gains = {"Stat increase": stat_increases(player, STATS)} | all_skills(player, market.rules)
    for heading, improvements in gains.items():
        for each in improvements:
            # It is the improvement that he has earned, if he has one to make; otherwise a gift.
            gain = Improved(player.id, each.but(is_gift=not player.improvements_due))
            found[f"learn:{each}"] = Ruling(f"Give: {heading}", f"Gains {each}", gain)
    return found
