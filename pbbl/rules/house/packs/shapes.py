"""The tables of a pack, as they are written. The limits of their values are in the checks."""

from typing import Any

from msgspec import field

from pbbl.rules.hooks import Moment
from pbbl.rules.house.rule import When, Who
from pbbl.rules.stadiums.upgrade import Kind
from pbbl.rules.values import Value

FORMAT = 1
Table = dict[str, Any]
Names = str | list[str]


class Written(Value, forbid_unknown_fields=True, omit_defaults=True):
    """A table of a pack. It takes no key but its own."""


class WrittenEffect(Written):
    """An item of a rule's `then`. One of the fields from `gold` to `say` is set."""

    on: tuple[int, int] | int | None = None
    gold: int | None = None
    building_fund: int | None = None
    petty: int | None = None
    inducement: str | None = None
    rerolls: int | None = None
    cards: int | None = None
    fame: int | None = None
    fans: int | None = None
    fan_factor: int | None = None
    points: int | None = None
    spp: int | None = None
    mvps: int | None = None
    heal: bool | None = None
    unharmed: bool | None = None
    misses: int | None = None
    modify: str | None = None
    trophy: str | None = None
    say: str | None = None
    by: int | None = None  # With `modify`.
    count: int | None = None  # With `inducement`.
    times: str = ""
    per: int = 1


class WrittenConditions(Written):
    """A rule's `if`. One value can stand for a list of one."""

    result: Names = []
    half: int | list[int] = []
    races: Names = []
    not_races: Names = []
    opponent_owns: Names = []
    opponent_lacks: Names = []
    weather: Names = []
    first_meeting: bool | None = None
    first_match: bool | None = None
    kinds: Names = []
    at_least: dict[str, int] = {}


class WrittenWho(Written):
    """A rule's `who`, where that is by place or by figure."""

    places: int | list[int] = []
    most: str = ""
    player: bool = False


class WrittenRule(Written, kw_only=True):
    """A rule. The keys of `WrittenWho` can stand in it directly."""

    name: str = ""
    when: When
    who: Who | WrittenWho | None = None
    places: int | list[int] = []
    most: str = ""
    player: bool = False
    conditions: WrittenConditions | None = field(default=None, name="if")
    roll: str = ""
    shared: bool = False
    paused: bool = False
    then: list[WrittenEffect] | WrittenEffect


class WrittenProfile(Written, kw_only=True):
    """A star's partner, and what a star and a position have in common with him."""

    name: str
    ma: int
    st: int
    ag: int
    av: int
    skills: list[str] = []


class WrittenPosition(WrittenProfile, kw_only=True):
    """A position of a race."""

    key: str = ""
    max: int
    cost: int
    normal: str
    double: str
    also_called: Any = None  # The core rosters have it. It is not used.


class WrittenRace(Written, kw_only=True):
    """A race."""

    key: str = ""
    name: str
    reroll_cost: int
    apothecary: bool = True
    necromancer: bool = False
    line_positions: list[str]
    starting_gold: int | None = None
    stars: list[str] = []
    closed_positions: list[str] = []
    positions: list[WrittenPosition]


class WrittenStar(WrittenProfile, kw_only=True):
    """A star player."""

    key: str = ""
    cost: int
    races: list[str] = []
    partner: WrittenProfile | None = None
    roster_slots: Any = None  # The core rosters have it. It follows from `partner`.


class WrittenInducement(Written, kw_only=True):
    """An inducement. `price` is another name for `cost`."""

    key: str = ""
    name: str
    cost: int | None = None
    price: int | None = None
    max: int | None = 1
    race_costs: dict[str, int] = {}
    only_races: list[str] | None = None
    not_races: list[str] = []
    surcharge: int = 0
    extra_skill_cost: int = 0
    effect: str = ""
    rule: list[WrittenRule] = []


class WrittenSkill(Written, kw_only=True):
    """A skill."""

    key: str = ""  # It is not used: a skill goes by its name.
    name: str
    category: str
    reminder: str
    surcharge: int = 0


class WrittenTrophy(Written, kw_only=True):
    """A trophy."""

    key: str = ""  # It is not used: a trophy goes by its name.
    name: str
    rule: list[WrittenRule] = []


class WrittenCompetition(Written, kw_only=True):
    """The rules of a competition. With no name, or an empty key, it is each season's first."""

    key: str | None = None
    name: str = ""
    rule: list[WrittenRule] = []


class WrittenUpgrade(Written, kw_only=True):
    """An upgrade of the league's own."""

    key: str = ""
    name: str
    kind: Kind = "homefield"
    price: int
    effect: str = ""
    moment: Moment = "play"
    seats: int = 0
    drawing: str = "pavilion"
    rule: list[WrittenRule] = []


class WrittenPrice(Written, kw_only=True):
    """A new price for a built-in upgrade, of which nothing else can change."""

    key: str = ""
    name: str = ""
    price: int


class WrittenBan(Written):
    """What is banned, by key or by name."""

    race: Names = []
    star: Names = []
    inducement: Names = []
    skill: Names = []
    upgrade: Names = []


class WrittenPack(Written):
    """A whole pack. Its entries are read one by one, since a core one may be given in part."""

    format: int = FORMAT
    name: str = ""
    settings: Table = {}
    race: list[Table] = []
    star: list[Table] = []
    inducement: list[Table] = []
    skill: list[Table] = []
    trophy: list[Table] = []
    upgrade: list[Table] = []
    ban: list[WrittenBan] | WrittenBan = []
    rule: list[WrittenRule] = []
    competition: list[WrittenCompetition] = []
