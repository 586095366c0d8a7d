"""A kick before any die is rolled: whether it is legal, and what it needs."""

from collections.abc import Collection
from typing import Literal

from pbbl.rules.kicking import pitch
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.values import Value

Kind = Literal["field_goal", "punt", "kickoff"]
Quality = Literal["fumble", "inaccurate", "accurate"]

KINDS: dict[Kind, str] = {"field_goal": "Field goal", "punt": "Punt", "kickoff": "Kick-off"}
STRONG_LEG, BOOMING, SPECIALIST = "Strong Leg", "Booming Kick", "Kickoff Specialist"
DECLARATIONS = (STRONG_LEG, BOOMING, SPECIALIST)
SKILLS_THAT_MATTER = ("Kick", "Hook Kick", *DECLARATIONS, "Nerves of Steel", "Stunty", "No Hands")
MOST_TACKLE_ZONES, MOST_DISTURBING = 8, 11

CROSSBAR = 2
REACH, BOOMING_REACH, BLIZZARD_REACH = 11, 20, 6


class Kick(Value):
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

    @property
    def squares(self) -> int:
        return pitch.squares_between(self.origin, self.target)

    @property
    def distance(self) -> int:
        return self.squares + CROSSBAR * (self.kind == "field_goal")

    @property
    def limit(self) -> int:
        if self.weather == "blizzard":
            return BLIZZARD_REACH
        reach = BOOMING_REACH if BOOMING in self.using else REACH
        return reach + self.strength * (STRONG_LEG in self.using)

    @property
    def can_reroll(self) -> bool:
        """A team re-roll does not serve on a kick-off."""
        return self.reroll and (self.kind != "kickoff" or has_his_own_reroll(self.skills))

    @property
    def could_use_a_team_reroll(self) -> bool:
        return not has_his_own_reroll(self.skills) and self.but(reroll=True).can_reroll

    @property
    def modifiers(self) -> dict[str, int]:
        if BOOMING in self.using:
            return {}
        is_goal, skills = self.kind == "field_goal", self.skills
        found = {
            "Field goal": -is_goal,
            "From a wide zone": -(
                is_goal and pitch.is_wide(self.origin) and "Hook Kick" not in skills
            ),
            "No Kick skill": -2 * ("Kick" not in skills),
            "Tackle zones": -self.tackle_zones * ("Nerves of Steel" not in skills),
            "Disturbing Presence": -self.disturbing_presence,
            "Stunty": -2 * ("Stunty" in skills),
            "Very Sunny": -(self.weather == "very_sunny"),
            STRONG_LEG: self.strength * (STRONG_LEG in self.using),
        }
        return {name: step for name, step in found.items() if step}

    @property
    def modifier(self) -> int:
        return sum(self.modifiers.values())

    @property
    def demands(self) -> tuple[int, int | None]:
        """The modifier, and the distance to beat. A Booming Kick is never accurate."""
        return self.modifier, None if BOOMING in self.using else self.distance

    @property
    def qualities(self) -> dict[int, Quality]:
        """What each natural Kick Roll gives."""
        modifier, distance = self.demands

        def quality(natural: int) -> Quality:
            if natural == 2 or (natural + modifier <= 2 and not self.only_natural_fumbles):
                return "fumble"
            return "accurate" if distance and natural + modifier > distance else "inaccurate"

        return {natural: quality(natural) for natural in range(2, 13)}

    @property
    def accurate_on(self) -> int | None:
        return next((roll for roll, each in self.qualities.items() if each == "accurate"), None)

    @property
    def fumbles_up_to(self) -> int:
        return max(roll for roll, each in self.qualities.items() if each == "fumble")


def declarable(kick: Kick) -> list[str]:
    """What he may declare for this kind of kick in this weather."""
    return [skill for skill in DECLARATIONS if not _cannot_declare(skill, kick)]


def declaring(kick: Kick, wanted: Collection[str]) -> Kick:
    """With as many of those skills as can go together."""
    using = [skill for skill in declarable(kick) if skill in wanted]
    if BOOMING in using and SPECIALIST in using:
        using.remove(SPECIALIST)
    return kick.but(using=tuple(using))


def has_his_own_reroll(skills: Collection[str]) -> bool:
    return "Kick" in skills


def _cannot_declare(skill: str, kick: Kick) -> str:
    if skill not in DECLARATIONS:
        return f"Only {', '.join(DECLARATIONS)} are declared, not {skill}."
    if skill not in kick.skills:
        return f"He does not have {skill}."
    if skill == SPECIALIST and kick.kind != "kickoff":
        return f"{SPECIALIST} is for kick-offs only."
    return f"No {BOOMING} in a Blizzard." if skill == BOOMING and kick.weather == "blizzard" else ""


def obstacle(kick: Kick) -> str:
    """Why the kick is illegal, or nothing."""
    return obstacle_to_the_kicker(kick) or obstacle_to_the_target(kick)


def obstacle_to_the_kicker(kick: Kick) -> str:
    """Whatever he aims at."""
    if reason := next(filter(None, (_cannot_declare(skill, kick) for skill in kick.using)), ""):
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
    crossbar = f" ({kick.squares} squares and {CROSSBAR} for the crossbar)" * (
        kick.kind == "field_goal"
    )
    storm = " in a Blizzard" * (kick.weather == "blizzard")
    needed = f"a distance of {kick.distance}{crossbar}"
    return f"Out of range: that is {needed}, and his limit{storm} is {kick.limit}."
