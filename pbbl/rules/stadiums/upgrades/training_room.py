"""The Training Room."""

from pbbl.rules.money import K
from pbbl.rules.stadiums.upgrade import Upgrade


class TrainingRoom(Upgrade):
    """It spares all but one re-roll from upkeep."""

    key = "training-room"
    name = "Training Room"
    kind = "homefield"
    is_all_counted = True
    price = 100 * K
    needs_setting = "reroll_upkeep"
    effect = "Only one of your team re-rolls faces upkeep at the end of a season."

    def rerolls_facing_upkeep(self, rerolls: int) -> int:
        return min(1, rerolls)
