"""The made-up teams of the demo league, and what each sets out to build."""

from dataclasses import dataclass, field

from pbbl.rules.races import RACES
from pbbl.rules.teams.draft import Draft, Pick

SLUG = "demo"
COACH = "Demo-Coach"
COMMISSIONER = "Demo-Commissioner"
STORY = """The night shift of a flour mill, who took up the game after **the great dust explosion**
left them with a free field and no roof. They still train by carrying sacks."""


@dataclass(frozen=True)
class Club:
    name: str
    coach: str
    race: str
    players: dict[str, int]
    rerolls: int
    fan_factor: int
    plans: tuple[str, ...]
    # By upgrade: the reason that the coach gives, and the price that he is granted.
    pleas: dict[str, tuple[str, int]] = field(default_factory=dict)
    apothecary: bool = False

    def draft(self) -> Draft:
        race = RACES[self.race]
        positions = {position.key: position for position in race.positions}
        picks = [Pick(positions[key]) for key, count in self.players.items() for _ in range(count)]
        picks[-1] = picks[-1].but(is_kicker=True)
        return Draft(
            race,
            tuple(picks),
            {
                "rerolls": self.rerolls,
                "fan_factor": self.fan_factor,
                "apothecaries": int(self.apothecary),
            },
        )


CLUBS = (
    Club(
        "Millbrook Millers",
        COACH,
        "human",
        {"blitzer": 2, "catcher": 1, "thrower": 1, "lineman": 7},
        rerolls=2,
        fan_factor=7,
        plans=("not-so-grandstand", "terracing", "high-walls"),
        pleas={"high-walls": ("The ground is inside the old town wall already.", 40_000)},
        apothecary=True,
    ),
    Club(
        "Deepdelve Anvils",
        COMMISSIONER,
        "dwarf",
        {"runner": 1, "blitzer": 1, "blocker": 9},
        rerolls=2,
        fan_factor=9,
        plans=("grandstand", "terracing", "stadium", "floodlights", "dugout-facilities"),
        pleas={
            "grandstand": ("We quarry our own stone, and the squad are masons.", 90_000),
            "stadium": ("The hall is dug already. It only needs seats.", 180_000),
        },
    ),
    Club(
        "Gutrot Gougers",
        "Demo-Orc",
        "orc",
        {"blitzer": 3, "black-orc-blocker": 2, "thrower": 1, "lineman": 5},
        rerolls=2,
        fan_factor=6,
        plans=("not-so-grandstand", "not-so-grandstand", "terracing", "walled-sidelines", "stumps"),
        apothecary=True,
    ),
    Club(
        "Thistledown Larks",
        "Demo-Elf",
        "wood-elf",
        {"wardancer": 1, "lineman": 10},
        rerolls=2,
        fan_factor=5,
        plans=("trees", "stream", "sprinklers", "stumps"),
        pleas={"trees": ("We live in a forest. We need only stop weeding.", 20_000)},
    ),
    Club(
        "Drainside Scurriers",
        "Demo-Skaven",
        "skaven",
        {"gutter-runner": 3, "blitzer": 1, "thrower": 1, "lineman": 6},
        rerolls=3,
        fan_factor=4,
        plans=("not-so-grandstand", "sand-surface", "player-searches", "underworld-contacts"),
    ),
    Club(
        "Barrow Hill Risers",
        "Demo-Undead",
        "undead",
        {"mummy": 2, "wight": 1, "ghoul": 2, "zombie": 6},
        rerolls=2,
        fan_factor=6,
        plans=(
            "terracing",
            "floodlights",
            "capacity-expansion",
            "capacity-expansion",
            "sloping-field",
        ),
    ),
    Club(
        "Crumbleton Pies",
        "Demo-Halfling",
        "halfling",
        {"treeman": 2, "halfling": 12},
        rerolls=2,
        fan_factor=2,
        plans=("grandstand", "central-heating", "stewarding", "training-room"),
        apothecary=True,
    ),
    Club(
        "Sunken Temple Basks",
        "Demo-Lizard",
        "lizardman",
        {"saurus": 4, "skink": 7},
        rerolls=3,
        fan_factor=5,
        plans=("capacity-expansion",),
    ),
)
