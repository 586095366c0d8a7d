"""The endpoints for the game's own data, which is the same for every league."""

from django.http import HttpRequest
from ninja import Field, Router, Schema

from pbbl.rules import races
from pbbl.rules.stadiums import upgrade
from pbbl.rules.stadiums.catalogue import built_in_upgrades

router = Router(tags=["Rules"])


class Position(Schema):
    key: str
    name: str
    max: int
    cost: int = Field(description="In gold pieces.")
    ma: int
    st: int
    ag: int
    av: int
    skills: list[str]
    normal: str = Field(description="The initials of its skill categories on a normal roll.")
    double: str = Field(description="Those that a double adds.")


class Race(Schema):
    key: str
    name: str
    reroll_cost: int
    apothecary: bool
    necromancer: bool
    line_positions: list[str] = Field(description="Those that supply journeymen and Kickers.")
    positions: list[Position]


@router.get("/races", response=list[Race], summary="The races and their positions")
def list_races(request: HttpRequest) -> list[races.Race]:
    return list(races.RACES.values())


class Upgrade(Schema):
    key: str
    name: str
    kind: upgrade.Kind
    price: int = Field(description="The list price in gold pieces.")
    seats: int
    effect: str


@router.get("/upgrades", response=list[Upgrade], summary="The stadium upgrades")
def list_upgrades(request: HttpRequest) -> list[upgrade.Upgrade]:
    return list(built_in_upgrades().values())
