"""The casualty table."""

from typing import Literal

from pbbl.rules.values import Value

Stat = Literal["ma", "st", "ag", "av"]
STATS: tuple[Stat, ...] = ("ma", "st", "ag", "av")


class Harm(Value):
    """What a casualty does to a player."""

    label: str
    misses_next_game: bool = True
    stat: Stat | None = None


HARMS = {
    "badly_hurt": Harm("Badly Hurt", misses_next_game=False),
    "miss_next_game": Harm("Miss next game"),
    "niggling": Harm("Niggling injury"),
    "ma": Harm("−1 MA", stat="ma"),
    "av": Harm("−1 AV", stat="av"),
    "ag": Harm("−1 AG", stat="ag"),
    "st": Harm("−1 ST", stat="st"),
    "dead": Harm("Dead", misses_next_game=False),
}


class Injury(Value):
    """One result of the casualty table, as a player's record keeps it."""

    harm: str
    name: str = ""  # Known only when the dice are.
    was_discarded: bool = False  # The stat was at its limit already.

    def __str__(self) -> str:
        label = HARMS[self.harm].label
        return f"{self.name} ({label})" if self.name else label

    @property
    def is_death(self) -> bool:
        """Whether it kills him."""
        return self.harm == "dead"

    @property
    def is_lasting(self) -> bool:
        """Whether he carries it for good: a niggling injury, or a lost stat."""
        return self.harm == "niggling" or HARMS[self.harm].stat is not None


_FORTIES = (
    "Broken Ribs",
    "Groin Strain",
    "Gouged Eye",
    "Broken Jaw",
    "Fractured Arm",
    "Fractured Leg",
    "Smashed Hand",
    "Pinched Nerve",
)
_FIFTIES = (
    Injury("niggling", "Damaged Back"),
    Injury("niggling", "Smashed Knee"),
    Injury("ma", "Smashed Hip"),
    Injury("ma", "Smashed Ankle"),
    Injury("av", "Serious Concussion"),
    Injury("av", "Fractured Skull"),
    Injury("ag", "Broken Neck"),
    Injury("st", "Smashed Collar Bone"),
)


def injury_for(d68: int) -> Injury:
    """Returns the result of that roll on the casualty table."""
    tens, units = divmod(d68, 10)
    if tens == 4:
        return Injury("miss_next_game", _FORTIES[units - 1])
    if tens == 5:
        return _FIFTIES[units - 1]
    return Injury("dead" if tens == 6 else "badly_hurt")
