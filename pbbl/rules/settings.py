"""Every option that a league has.

A stored league or match that lacks a setting has its default, so a default never changes. A new
league starts from one of the `presets`.
"""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from pbbl.rules.hirelings import LISTINGS, STARS, Listing, Star
from pbbl.rules.house.rule import CompetitionRules, HouseRule, Trophy
from pbbl.rules.money import K
from pbbl.rules.races import RACES, Race
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.inventions import InventedUpgrade, Invention
from pbbl.rules.stadiums.tables import Tables
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.values import Value
from pbbl.rules.words import key_from

MOST_GOLD = 100_000 * K

Gold = Annotated[int, Meta(ge=0, le=MOST_GOLD)]
Points = Annotated[int, Meta(ge=0, le=100)]

Few = Annotated[int, Meta(ge=0, le=16)]
MvpMethod = Literal["random", "living", "own", "earners", "choice"]
Bannable = Literal["race", "star", "inducement", "skill"]


class OwnSkill(Value):
    """A skill that a league has added, or a core one that it has changed."""

    name: str
    category: str  # Its letter.
    reminder: str
    surcharge: int = 0  # Added to what it is worth when learned. It may be below 0.

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        """Its name in an address."""
        return key_from(self.name)


Upkeep = Literal["cumulative", "flat"]


class Rules(Value, dict=True):  # The dict is for `cached_property`.
    """A league's settings. Each match keeps a copy from when it started."""

    starting_gold: Annotated[int, Meta(ge=600 * K, le=MOST_GOLD)] = 1_000 * K
    expenses_from: Gold = 1_750 * K
    expenses_step: Annotated[int, Meta(ge=10 * K, le=MOST_GOLD)] = 150 * K
    mvp: MvpMethod = "random"
    playoffs_double_winnings: bool = False
    concession_margin: Annotated[int, Meta(ge=1, le=10)] = 2
    settles_after_hours: Annotated[int, Meta(ge=0, le=720)] = 72

    win_points: Points = 3
    draw_points: Points = 1
    loss_points: Points = 0
    close_loss_bonus: Points = 0
    clean_sheet_bonus: Points = 0
    scoring_bonus: Points = 0
    scoring_bonus_from: Annotated[int, Meta(ge=1, le=20)] = 3
    casualty_bonus: Points = 0
    casualty_bonus_from: Annotated[int, Meta(ge=1, le=20)] = 3
    forfeit_penalty: Points = 0
    tie_breaks: tuple[str, ...] = ("head_to_head", "score_difference", "scored", "casualties")

    stadiums: bool = True
    upgrades_in_team_value: bool = False
    fans: Literal["core", "classic"] = "core"
    seat_income: Gold = 0
    collapse_after_field_goals: bool = False
    argue_the_call: bool = True
    stadium_argue_bonus: Annotated[int, Meta(ge=0, le=4)] = 1
    cards: bool = True
    card_upgrades: Literal["everywhere", "home"] = "everywhere"
    pitch_condition: bool = True
    upkeep: Upkeep = "cumulative"
    reroll_upkeep: bool = False
    upkeep_dice: Literal["site", "coaches"] = "site"
    graveyard: Literal["suffered", "inflicted"] = "suffered"
    awe_roll: bool = True
    invasion_bonus: Literal["injury", "die"] = "die"
    expansions: Literal["by_season", "one_piece"] = "one_piece"
    hurricane: Literal["constructions", "stands"] = "stands"
    obstacles_in_end_zones: bool = False
    wall_stops: Literal["any_kick", "punts"] = "punts"
    graveyard_raises: Literal["anyone", "regulars"] = "regulars"
    tables: Tables = Tables()
    prices: dict[str, int] = {}  # List prices that the league has changed, by upgrade.
    withdrawn: tuple[str, ...] = ()
    inventions: tuple[Invention, ...] = ()

    kicking: bool = True
    field_goal_points: Annotated[int, Meta(ge=1, le=10)] = 1
    field_goal_spp: Annotated[int, Meta(ge=0, le=10)] = 3
    fumble: Literal["either", "natural"] = "either"
    kicking_skills: Literal["doubles", "kickers"] = "doubles"

    starting_fund: Gold = 0
    free_fan_factor: Annotated[int, Meta(ge=0, le=9)] = 0
    sells_fan_factor: bool = True
    free_skills: Few = 0
    free_doubles: Few = 0
    touchdown_spp: Few = 3
    completion_spp: Few = 1
    interception_spp: Few = 2
    mvp_spp: Few = 5
    block_spp: Few = 2
    foul_spp: Few = 0
    weapon_spp: Few = 0
    crowd_spp: Few = 0
    mvp_nominees: Annotated[int, Meta(ge=0, le=6)] = 0
    treasury_in_team_value: bool = False
    treasury_left_out: Gold = 100 * K
    bounties: Literal["off", "kills", "injuries"] = "off"
    teams_a_coach: Few = 0

    # What the league has added to the core catalogue. One with a core key takes its place.
    own_races: tuple[Race, ...] = ()
    own_stars: tuple[Star, ...] = ()
    own_inducements: tuple[Listing, ...] = ()
    own_skills: tuple[OwnSkill, ...] = ()
    banned: tuple[str, ...] = ()  # Each as "star:its-key".
    trophies: tuple[Trophy, ...] = ()
    competitions: tuple[CompetitionRules, ...] = ()
    league_rules: tuple[HouseRule, ...] = ()
    pack_name: str = ""  # Of the pack that the league was founded from.

    @property
    def races(self) -> dict[str, Race]:
        """Every race that this league knows, by its key, closed ones too."""
        return RACES | {race.key: race for race in self.own_races}

    @property
    def open_races(self) -> dict[str, Race]:
        """The races that a new team can have, by name."""
        races = sorted(self.races.values(), key=lambda race: race.name.casefold())
        return {race.key: race for race in races if not self.bans("race", race.key)}

    @property
    def stars(self) -> dict[str, Star]:
        """Every star player that this league knows, by his key, banned ones too."""
        return STARS | {star.key: star for star in self.own_stars}

    @property
    def inducements(self) -> dict[str, Listing]:
        """Every inducement that this league knows, by its key, banned ones too."""
        return LISTINGS | {listing.key: listing for listing in self.own_inducements}

    def bans(self, kind: Bannable, key: str) -> bool:
        """Whether the league has banned the race, star, inducement or skill with that key."""
        return f"{kind}:{key}" in self.banned

    def own_race(self, key: str) -> Race | None:
        """Returns the race with that key if the league has added or changed it, or else None."""
        return next((race for race in self.own_races if race.key == key), None)

    @cached_property
    def catalogue(self) -> dict[str, Upgrade]:
        """Every upgrade that this league knows, by its key, as the league reads and prices it."""
        built_in = {key: each.as_read_by(self) for key, each in built_in_upgrades().items()}
        repriced = {key: built_in[key].but(price=price) for key, price in self.prices.items()}
        invented = {each.key: InventedUpgrade(each, self) for each in self.inventions}
        return built_in | repriced | invented
