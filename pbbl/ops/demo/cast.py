"""The made-up teams of the demo league, and what each sets out to build."""

from dataclasses import dataclass, field

from pbbl.rules.hirelings import STARS
from pbbl.rules.house.rule import ROLL, Effect, HouseRule
from pbbl.rules.races import RACES, Race
from pbbl.rules.stadiums.ground import Debt, Ground, Piece, Pitch
from pbbl.rules.stadiums.inventions import Invention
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
    ground_name: str = ""
    ground: Ground = field(default_factory=Ground)

    def draft(self, instead: Race | None = None) -> Draft:
        """Returns the club's first team, of its race or of one with the same positions."""
        race = instead or RACES[self.race]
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


def _built(*upgrades: str, pitch: Pitch | None = None, debts: tuple[Debt, ...] = ()) -> Ground:
    pieces = tuple(Piece(number, key) for number, key in enumerate(upgrades, start=1))
    return Ground(pieces, debts, next_number=len(pieces) + 1, pitch=pitch or Pitch())


NEVER_PAID = ("splinters", "dry-rot")
PIE_STALL = Invention(
    key="",
    name="Pie Stall",
    kind="homefield",
    price=40_000,
    effect="Hot, and mostly meat.",
    drawing="stall",
    rules=(HouseRule("after", "owner", (Effect("gold", 10_000, times=ROLL),), roll="D3"),),
)
BELL_TOWER = Invention(
    key="",
    name="Bell Tower",
    kind="stadium",
    price=50_000,
    effect="A good peal puts heart into the home side.",
    drawing="tower",
    rules=(HouseRule("half", "owner", (Effect("rerolls", on=(10, 12)),), roll="2D6"),),
)
# The league's own race: Halflings who have eaten well, and can take a knock.
PASTRY_COOKS = RACES["halfling"].but(
    key="pastry-cooks",
    name="Pastry Cooks",
    stars=tuple(key for key, star in STARS.items() if star.plays_for(RACES["halfling"])),
    positions=tuple(
        each.but(ma=4, av=7) if each.key == "halfling" else each
        for each in RACES["halfling"].positions
    ),
)

# The second is the first's next opponent, so it must not be the commissioner, who is in a match.
CLUBS = (
    Club(
        "Millbrook Millers",
        coach=COACH,
        race="human",
        players={"blitzer": 2, "catcher": 1, "thrower": 1, "lineman": 7},
        rerolls=2,
        fan_factor=7,
        plans=("terracing", "high-walls"),
        ground_name="The Old Mill",
        ground=_built("not-so-grandstand", pitch=Pitch(dry=2, wet=1, icy=0, cut=4)),
        pleas={"high-walls": ("The ground is inside the old town wall already.", 40_000)},
        apothecary=True,
    ),
    Club(
        "Gutrot Gougers",
        coach="Demo-Orc",
        race="orc",
        players={"blitzer": 3, "black-orc-blocker": 2, "thrower": 1, "lineman": 5},
        rerolls=2,
        fan_factor=6,
        plans=("walled-sidelines", "stumps"),
        ground_name="Da Pit",
        ground=_built(
            "not-so-grandstand",
            "not-so-grandstand",
            "terracing",
            pitch=Pitch(dry=0, wet=3, icy=0, cut=8),
            debts=(Debt(id="splinters", kind="collapse", amount=20_000, piece=1),),
        ),
        apothecary=True,
    ),
    Club(
        "Deepdelve Anvils",
        coach=COMMISSIONER,
        race="dwarf",
        players={"runner": 1, "blitzer": 1, "blocker": 9},
        rerolls=2,
        fan_factor=9,
        plans=("stadium", "dugout-facilities"),
        ground_name="The Deep Hall",
        ground=_built("grandstand", "terracing", "floodlights"),
        pleas={
            "stadium": ("The hall is dug already. It only needs seats.", 90_000),
        },
    ),
    Club(
        "Thistledown Larks",
        coach="Demo-Elf",
        race="wood-elf",
        players={"wardancer": 1, "lineman": 10},
        rerolls=2,
        fan_factor=5,
        plans=("trees", "sprinklers"),
        ground_name="Lark Rise",
        ground=_built("stream", "sloping-field"),
        pleas={"trees": ("We live in a forest. We need only stop weeding.", 20_000)},
    ),
    Club(
        "Drainside Scurriers",
        coach="Demo-Skaven",
        race="skaven",
        players={"gutter-runner": 3, "blitzer": 1, "thrower": 1, "lineman": 6},
        rerolls=3,
        fan_factor=4,
        plans=("player-searches", "underworld-contacts"),
        ground_name="The Outfall",
        ground=_built("not-so-grandstand", "sand-surface"),
    ),
    Club(
        "Barrow Hill Risers",
        coach="Demo-Undead",
        race="undead",
        players={"mummy": 2, "wight": 1, "ghoul": 2, "zombie": 6},
        rerolls=2,
        fan_factor=6,
        plans=("capacity-expansion", "capacity-expansion", "air-conditioning"),
        ground_name="The Long Barrow",
        ground=_built(
            "terracing",
            "high-walls",
            "opaque-roof",
            "floodlights",
            debts=(Debt(id="dry-rot", kind="disrepair", amount=7_000, piece=4),),
        ),
    ),
    Club(
        "Crumbleton Pies",
        coach="Demo-Halfling",
        race="halfling",
        players={"treeman": 2, "halfling": 12},
        rerolls=2,
        fan_factor=2,
        plans=("grandstand", "central-heating", "stewarding"),
        ground_name="Crust Park",
        apothecary=True,
    ),
    Club(
        "Sunken Temple Basks",
        coach="Demo-Lizard",
        race="lizardman",
        players={"saurus": 4, "skink": 7},
        rerolls=3,
        fan_factor=5,
        plans=("capacity-expansion",),
        ground_name="The Basking Stone",
    ),
)
