"""A kick before any die is rolled: whether it is legal, and what it needs."""

from collections.abc import Collection
from enum import StrEnum
from typing import Literal

from msgspec import UNSET, UnsetType

from pbbl.rules.kicking import pitch
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.values import Value

Kind = Literal["field_goal", "punt", "kickoff"]
Quality = Literal["fumble", "inaccurate", "accurate"]

KINDS: dict[Kind, str] = {"field_goal": "Field goal", "punt": "Punt", "kickoff": "Kick-off"}
STRONG_LEG = "Strong Leg"
BOOMING = "Booming Kick"
SPECIALIST = "Kickoff Specialist"
DECLARATIONS = (STRONG_LEG, BOOMING, SPECIALIST)
SKILLS_THAT_MATTER = ("Kick", "Hook Kick", *DECLARATIONS, "Nerves of Steel", "Stunty", "No Hands")
MOST_TACKLE_ZONES = 8
MOST_DISTURBING = 11

CROSSBAR = 2
REACH = 11
BOOMING_REACH = 20
BLIZZARD_REACH = 6


class Modifier(StrEnum):
    """Something that changes a Kick Roll. Its value is its label."""

    FIELD_GOAL = "Field goal"
    WIDE_ZONE = "From a wide zone"
    NO_KICK_SKILL = "No Kick skill"
    TACKLE_ZONES = "Tackle zones"
    DISTURBING_PRESENCE = "Disturbing Presence"
    STUNTY = "Stunty"
    VERY_SUNNY = "Very Sunny"
    STRONG_LEG = "Strong Leg"


class Kick(Value):
    """A kick as declared. `skills` are the kicker's, and `using` are those that he declares."""

    kind: Kind
    origin: Square
    target: Square
    strength: int = 3
    skills: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    tackle_zones: int = 0
    disturbing_presence: int = 0
    weather: str = "nice"
    reroll: bool = False  # Whether he has one: Kick's, or the team's.
    only_natural_fumbles: bool = False
    # What a league's own rules add, by their names. Unset, it is not stored.
    bonuses: tuple[tuple[str, int], ...] | UnsetType = UNSET

    @property
    def squares(self) -> int:
        """The number of squares from the kicker to the target."""
        return pitch.squares_between(self.origin, self.target)

    @property
    def distance(self) -> int:
        """The distance to beat: the squares, plus the crossbar for a field goal."""
        return self.squares + CROSSBAR if self.kind == "field_goal" else self.squares

    @property
    def limit(self) -> int:
        """The longest distance that the kicker may attempt."""
        if self.weather == "blizzard":
            return BLIZZARD_REACH
        reach = BOOMING_REACH if BOOMING in self.using else REACH
        return reach + self.strength if STRONG_LEG in self.using else reach

    @property
    def can_reroll(self) -> bool:
        """Whether the Kick Roll may be re-rolled. A team re-roll is no use on a kick-off."""
        return self.reroll and (self.kind != "kickoff" or has_his_own_reroll(self.skills))

    @property
    def could_use_a_team_reroll(self) -> bool:
        """Whether a team re-roll is allowed, and would be the kicker's only one."""
        return not has_his_own_reroll(self.skills) and self.but(reroll=True).can_reroll

    @property
    def modifiers(self) -> dict[str, int]:
        """Each modifier that applies to the Kick Roll, with what it adds."""
        if BOOMING in self.using:
            return {}
        found: dict[str, int] = {}
        if self.kind == "field_goal":
            found[Modifier.FIELD_GOAL] = -1
            if pitch.is_wide(self.origin) and "Hook Kick" not in self.skills:
                found[Modifier.WIDE_ZONE] = -1
        if "Kick" not in self.skills:
            found[Modifier.NO_KICK_SKILL] = -2
        if "Nerves of Steel" not in self.skills:
            found[Modifier.TACKLE_ZONES] = -self.tackle_zones
        found[Modifier.DISTURBING_PRESENCE] = -self.disturbing_presence
        if "Stunty" in self.skills:
            found[Modifier.STUNTY] = -2
        if self.weather == "very_sunny":
            found[Modifier.VERY_SUNNY] = -1
        if STRONG_LEG in self.using:
            found[Modifier.STRONG_LEG] = self.strength
        for name, step in self.bonuses or ():
            found[name] = found.get(name, 0) + step
        return {modifier: step for modifier, step in found.items() if step}

    @property
    def modifier(self) -> int:
        """The sum of the modifiers."""
        return sum(self.modifiers.values())

    @property
    def demands(self) -> tuple[int, int | None]:
        """The modifier and the distance to beat, which is None if it cannot be accurate."""
        distance = None if BOOMING in self.using else self.distance
        return self.modifier, distance

    @property
    def qualities(self) -> dict[int, Quality]:
        """The quality of the kick for each natural Kick Roll, from 2 to 12."""
        modifier, distance = self.demands

        def quality(natural: int) -> Quality:
            if natural == 2 or (natural + modifier <= 2 and not self.only_natural_fumbles):
                return "fumble"
            return "accurate" if distance and natural + modifier > distance else "inaccurate"

        return {natural: quality(natural) for natural in range(2, 13)}

    @property
    def accurate_on(self) -> int | None:
        """The lowest natural roll that is accurate, or None if none is."""
        return next((roll for roll, each in self.qualities.items() if each == "accurate"), None)

    @property
    def fumbles_up_to(self) -> int:
        """The highest natural roll that fumbles."""
        return max(roll for roll, each in self.qualities.items() if each == "fumble")


def declarable(kick: Kick) -> list[str]:
    """Returns the skills that the kicker may declare for this kind of kick in this weather."""
    return [skill for skill in DECLARATIONS if not _cannot_declare(skill, kick)]


def declaring(kick: Kick, wanted: Collection[str]) -> Kick:
    """Returns the kick with as many of the wanted skills declared as can go together."""
    using = [skill for skill in declarable(kick) if skill in wanted]
    if BOOMING in using and SPECIALIST in using:
        using.remove(SPECIALIST)
    return kick.but(using=tuple(using))


def has_his_own_reroll(skills: Collection[str]) -> bool:
    """Whether a player with these skills may re-roll a Kick Roll without a team re-roll."""
    return "Kick" in skills


def _cannot_declare(skill: str, kick: Kick) -> str:
    if skill not in DECLARATIONS:
        return f"Only {', '.join(DECLARATIONS)} are declared, not {skill}."
    if skill not in kick.skills:
        return f"He does not have {skill}."
    if skill == SPECIALIST and kick.kind != "kickoff":
        return f"{SPECIALIST} is for kick-offs only."
    if skill == BOOMING and kick.weather == "blizzard":
        return f"No {BOOMING} in a Blizzard."
    return ""


def obstacle(kick: Kick) -> str:
    """Returns why the kick is illegal, or "" if it is legal."""
    return obstacle_to_the_kicker(kick) or obstacle_to_the_target(kick)


def obstacle_to_the_kicker(kick: Kick) -> str:
    """Returns why he cannot make this kick at any target, or "" if he can."""
    for skill in kick.using:
        if reason := _cannot_declare(skill, kick):
            return reason
    if BOOMING in kick.using and SPECIALIST in kick.using:
        return f"{SPECIALIST} never goes with {BOOMING}."
    if not pitch.is_on_the_pitch(kick.origin):
        return "The kicker must be on the pitch."
    if kick.kind != "kickoff":
        if "No Hands" in kick.skills:
            return "A player with No Hands can only kick off."
        return "In the end zone he has scored already." if kick.origin[0] == pitch.LENGTH else ""
    if kick.origin[0] >= pitch.LAST_OF_OWN_HALF:
        return "He kicks off from his own half, behind the line of scrimmage."
    if pitch.is_wide(kick.origin) and "Hook Kick" not in kick.skills:
        return "He needs Hook Kick to kick off from a wide zone."
    return ""


def obstacle_to_the_target(kick: Kick) -> str:
    """Returns why the kick cannot be aimed at its target, or "" if it can."""
    if not pitch.is_on_the_pitch(kick.target):
        return "The target must be on the pitch."
    if kick.target == kick.origin:
        return "He cannot aim at his own square."
    if kick.kind == "field_goal" and kick.target not in pitch.GOAL:
        return "A field goal is aimed at one of the three squares between the posts."
    if kick.kind == "kickoff" and kick.target[0] <= pitch.LAST_OF_OWN_HALF:
        return "A kick-off is aimed into the other half."
    if kick.distance <= kick.limit:
        return ""
    needed = f"a distance of {kick.distance}"
    if kick.kind == "field_goal":
        needed += f" ({kick.squares} squares and {CROSSBAR} for the crossbar)"
    limit = "his limit in a Blizzard" if kick.weather == "blizzard" else "his limit"
    return f"Out of range: that is {needed}, and {limit} is {kick.limit}."
