"""The endpoint that gives a kick's odds and, given dice, its result."""

from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Field, Router, Schema
from ninja.errors import HttpError
from pydantic import ConfigDict

from pbbl.api.errors import Error
from pbbl.rules.kicking import flight, odds
from pbbl.rules.kicking import kick as kicks
from pbbl.rules.teams.player import HIGHEST_STAT
from pbbl.rules.teams.skills import skill_called

router = Router(tags=["Kicking"])

Die = Annotated[int, Field(ge=1, le=6)]
Weather = Literal[
    "nice",
    "very_sunny",
    "blustery",
    "hurricane",
    "blizzard",
    "pouring_rain",
    "sweltering_heat",
    "mist",
    "fog",
    "snow",
]


class _Strict(Schema):
    model_config = ConfigDict(extra="forbid")  # A misspelt field must not be a silent default.


class KickDice(_Strict):
    scatter: list[int] = Field([], max_length=3, description="3D8, for a Booming Kick.")
    roll: tuple[Die, Die] = Field(description="The final Kick Roll.")
    shank: list[int] = Field(
        [], max_length=3, description="D6 if inaccurate, D3 for Strong Leg, D3 for wind."
    )


class KickRequest(_Strict):
    kind: kicks.Kind
    origin: tuple[int, int] = Field(alias="from")
    target: tuple[int, int]
    strength: int = Field(3, ge=1, le=HIGHEST_STAT)
    skills: list[str] = Field([], max_length=40)
    using: list[str] = Field([], max_length=3)
    tackle_zones: int = Field(0, ge=0, le=kicks.MOST_TACKLE_ZONES)
    disturbing_presence: int = Field(0, ge=0, le=kicks.MOST_DISTURBING)
    weather: Weather = "nice"
    reroll: bool = False
    dice: KickDice | None = None


class KickResult(Schema):
    quality: kicks.Quality
    outcome: flight.Outcome
    square: tuple[int, int] | None


class KickAnswer(Schema):
    distance: int
    modifier: int
    odds: dict[flight.Outcome, str] = Field(description="Exact fractions.")
    result: KickResult | None = None


def _skills(names: list[str]) -> tuple[str, ...]:
    if unknown := [name for name in names if not skill_called(name)]:
        raise HttpError(422, f"There is no skill called {unknown[0][:40]}.")
    return tuple(dict.fromkeys(map(skill_called, names)))


@router.post(
    "",
    response={200: KickAnswer, 400: Error, 422: Error, 429: Error},
    exclude_unset=True,
    summary="The odds and the result of a kick, under the default settings",
)
def work_out(request: HttpRequest, asked: KickRequest) -> dict[str, object]:
    kick = kicks.Kick(**asked.model_dump(exclude={"dice"}))
    kick = kick.but(skills=_skills(asked.skills), using=_skills(asked.using))
    if reason := kicks.obstacle(kick):
        raise HttpError(422, reason)
    chances = {outcome: str(chance) for outcome, chance in odds.odds(kick).outcomes.items()}
    answer: dict[str, object] = {
        "distance": kick.distance,
        "modifier": kick.modifier,
        "odds": chances,
    }
    if dice := asked.dice:
        try:
            ball = flight.resolve(kick, roll=sum(dice.roll), scatter=dice.scatter, shank=dice.shank)
        except flight.WrongDice as error:
            raise HttpError(422, str(error)) from None
        answer["result"] = {"quality": ball.quality, "outcome": ball.outcome, "square": ball.square}
    return answer
