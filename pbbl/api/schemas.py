"""What the league endpoints answer with. Gold is in pieces, and what is unknown is null."""

from datetime import date, datetime
from typing import Literal

from ninja import Field, Schema

from pbbl.rules.sides import Side


class Paging(Schema):
    limit: int = Field(50, ge=1, le=200)
    offset: int = Field(0, ge=0, le=1_000_000)


class Season(Schema):
    number: int
    status: Literal["draft", "running", "closing", "closed"]


class League(Schema):
    slug: str
    name: str
    is_public: bool
    time_zone: str
    seasons: list[Season]
    stadiums: bool
    kicking: bool


class Named(Schema):
    id: int
    name: str


class Club(Named):
    race: str
    colour: str
    trim: str
    crest: str | None = Field(description="The address of its picture, on this site.")


class Team(Club):
    coach: str
    is_retired: bool
    treasury: int
    building_fund: int
    team_value: int
    rerolls: int
    fan_factor: int
    apothecaries: int
    assistant_coaches: int
    cheerleaders: int


class Player(Named):
    team: int
    number: int
    position: str
    status: str = Field(description="active, journeyman, dead or retired.")
    ma: int
    st: int
    ag: int
    av: int
    skills: list[str]
    injuries: list[str]
    misses_next_game: bool
    spp: int
    value: int


class TeamWithPlayers(Team):
    players: list[Player]


class Standing(Schema):
    team: Club
    division: str
    place: int
    has_left: bool
    played: int
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    casualties: int
    points: int


class Stage(Named):
    kind: Literal["round_robin", "open", "swiss", "knock_out"]
    status: Literal["waiting", "running", "ended"]


class Competition(Named):
    season: int
    is_main: bool = Field(description="Its latest table is the league's.")
    has_ended: bool
    champion: Club | None
    runner_up: Club | None
    stages: list[Stage]
    url: str


class Piece(Schema):
    upgrade: str = Field(description="Its key in /rules/upgrades, or one of the league's own.")
    name: str
    count: int
    age: int
    fault: str = Field(description="Why it does nothing. It is empty while it works.")


class Ground(Schema):
    team: Club
    name: str
    seats: int
    owed: int
    pitch: dict[str, int]
    pieces: list[Piece]


class Fixture(Schema):
    id: int
    season: int
    competition: int | None = Field(description="Its id. A friendly has none.")
    round: int | None
    label: str
    kind: Literal["league", "friendly", "playoff"]
    status: Literal["open", "live", "played", "cancelled"]
    due_on: date | None
    neutral: bool
    home: Club
    away: Club
    home_score: int | None = Field(description="While it is live, the score so far.")
    away_score: int | None
    played_at: datetime | None
    gate: int | None
    headline: str | None
    is_forfeit: bool
    url: str


class Event(Schema):
    id: str = Field(description="Several lines can come of one event. An undone one goes.")
    kind: str = Field(description="Such as touchdown, field_goal, casualty, death or collapse.")
    text: str
    is_major: bool
    side: Side | None
    player: str | None
    half: int | None = Field(description="3 is overtime.")
    turn: int | None
    score: tuple[int, int] | None


class Match(Fixture):
    phase: str | None = Field(description="While it is live: before, playing or after.")
    half: int | None
    weather: str | None
    report: list[str]
    events: list[Event]


class Figures(Schema):
    id: str
    name: str
    figures: dict[str, int | None]


class CompetitionPage(Schema):
    items: list[Competition]
    count: int


class TeamPage(Schema):
    items: list[Team]
    count: int


class PlayerPage(Schema):
    items: list[Player]
    count: int


class GroundPage(Schema):
    items: list[Ground]
    count: int


class FixturePage(Schema):
    items: list[Fixture]
    count: int


class FiguresPage(Schema):
    items: list[Figures]
    count: int


class StandingPage(Schema):
    season: int
    items: list[Standing]
    count: int


class EventPage(Schema):
    items: list[Event]
    count: int
