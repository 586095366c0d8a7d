"""Every option that a league has. The defaults are those of the written rules."""

from typing import Annotated, Literal

from msgspec import Meta

from pbbl.rules.money import K
from pbbl.rules.stadiums.tables import Tables
from pbbl.rules.stadiums.upgrades import UPGRADES, Upgrade
from pbbl.rules.values import Value

MOST_GOLD = 100_000 * K

Gold = Annotated[int, Meta(ge=0, le=MOST_GOLD)]
Points = Annotated[int, Meta(ge=0, le=100)]


class Rules(Value):
    starting_gold: Annotated[int, Meta(ge=600 * K, le=MOST_GOLD)] = 1_000 * K
    expenses_from: Gold = 1_750 * K
    expenses_step: Annotated[int, Meta(ge=10 * K, le=MOST_GOLD)] = 150 * K
    mvp: Literal["random", "living", "choice"] = "random"

    win_points: Points = 3
    draw_points: Points = 1
    loss_points: Points = 0
    tie_breaks: tuple[str, ...] = ("head_to_head", "score_difference", "scored", "casualties")

    stadiums: bool = True
    upgrades_in_team_value: bool = False
    fans: Literal["core", "classic"] = "core"
    seat_income: Gold = 0
    collapse_after_field_goals: bool = False
    cards: bool = True
    pitch_condition: bool = True
    upkeep: Literal["cumulative", "flat"] = "cumulative"
    reroll_upkeep: bool = False
    graveyard: Literal["suffered", "inflicted"] = "suffered"
    tables: Tables = Tables()

    kicking: bool = True
    field_goal_points: Annotated[int, Meta(ge=1, le=10)] = 1
    field_goal_spp: Annotated[int, Meta(ge=0, le=10)] = 3

    @property
    def catalogue(self) -> dict[str, Upgrade]:
        return UPGRADES
