"""Trees and Stumps, which the coaches place before the match."""

from collections.abc import Iterator

from pbbl.rules.dice import D6, chance_of_at_least
from pbbl.rules.hooks import Reminder, Step
from pbbl.rules.kicking.pitch import LENGTH, SQUARES, is_wide
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState, Obstacle
from pbbl.rules.money import K
from pbbl.rules.settings import Rules
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.stadiums.worth.outlook import Outlook
from pbbl.rules.words import counted

TREE_STOPS_A_PASS_ON = {"Quick": 4, "Short": 5, "Long": 6}

_PASSES = ", ".join(f"{kind} {roll}+" for kind, roll in TREE_STOPS_A_PASS_ON.items())
_BETWEEN_THE_WIDE_ZONES = [square for square in SQUARES if not is_wide(square)]


def may_hold_an_obstacle(x: int, y: int, rules: Rules) -> bool:
    """Whether a tree or a stump may stand in that square."""
    if x in (1, LENGTH) and not rules.obstacles_in_end_zones:
        return False
    return not is_wide((x, y)) and not 12 <= x <= 15


class Obstacles(Upgrade):
    """Each coach in turn may mark where he put one, on a square that is still free."""

    kind = "homefield"
    is_all_counted = True
    step = Step("obstacles", "Trees and stumps", before="toss")
    obstacle = ""
    each_coach_places = 0
    in_play = ""

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        zones = "a wide zone or an end zone"
        if venue.rules.obstacles_in_end_zones:
            zones = "a wide zone"
        how_many = counted(self.each_coach_places, self.obstacle)
        text = f"Each coach may place {how_many}: not in {zones}, or within two squares of halfway."
        yield Reminder("before", self.name, text)
        yield Reminder("play", self.name, self.in_play)

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        yield Figure(
            key=self.key,
            label=f"{self.name} that the two coaches may place",
            value=self.each_coach_places * len(SIDES),
            unit="number",
            better="either",
        )

    def before_match(self, match: MatchState) -> None:
        for number in range(self.each_coach_places):
            for side in SIDES:
                # One at a time, since each answer takes a square.
                if not any(prompt.rule == "obstacle" for prompt in match.prompts.open):
                    self._place(match, side, number)

    def _place(self, match: MatchState, side: Side, number: int) -> None:
        team = match.side(side).name
        which = f"second {self.obstacle}" if number else self.obstacle
        taken = {(each.x, each.y) for each in match.obstacles}
        free = {
            f"{x},{y}": (x, y)
            for x, y in _BETWEEN_THE_WIDE_ZONES
            if (x, y) not in taken and may_hold_an_obstacle(x, y, match.snapshot.rules)
        }
        prompt = Prompt(
            rule="obstacle",
            title=f"A {which} for {team}",
            hint="Place them on the table and move on, or mark them here for the record.",
            side=side,
            subject=f"{self.obstacle}-{number}",
            choices={"none": "Places none"} | {name: name for name in free},
            is_decision=True,
        )
        reply = match.offer(prompt)
        if reply and reply.choice == "none":
            match.note(reply, f"{team} place no {which}.", kind="declined")
        elif reply:
            x, y = free[reply.choice]
            match.obstacles.append(Obstacle(self.obstacle, x, y))
            match.note(reply, f"{team} place a {self.obstacle} at {x}, {y}.")


class Trees(Obstacles):
    """One tree for each coach."""

    key = "trees"
    name = "Trees"
    price = 80 * K
    effect = (
        "Each coach may place a tree. It can stop a pass, and a player pushed into it is knocked "
        "down."
    )
    rulings = (
        "A tree stops neither a Long Bomb nor a kick.",
        "A pass that it stops bounces from its square.",
        "Trees and stumps go one to a square.",
    )
    in_play = (
        "A player pushed into one is knocked down in his own square. "
        f"In interception range it stops a pass on a D6 ({_PASSES})."
    )
    on_request = "Pass by a tree"
    obstacle = "tree"
    each_coach_places = 1

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        for kind, target in TREE_STOPS_A_PASS_ON.items():
            yield Figure(
                key=f"tree:{kind}",
                label=f"A tree stops a {kind} pass that goes by it",
                value=chance_of_at_least(target, D6),
                unit="chance",
                better="either",
            )
        yield from super().figures(outlook)

    def when_requested(self, match: MatchState, cause: str) -> None:
        prompt = Prompt(
            rule="pass_range",
            title="How long is the pass?",
            hint="The tree must be where it could intercept.",
            side="home",
            cause=cause,
            choices={kind: kind for kind in (*TREE_STOPS_A_PASS_ON, "Long Bomb")},
        )
        reply = match.offer_in_passing(prompt)
        if reply is None:
            return
        target = TREE_STOPS_A_PASS_ON.get(reply.choice)
        if target is None:
            match.note(reply, "A Long Bomb sails over the tree.")
            return
        match.note(reply, f"It is a {reply.choice} pass.")
        reply = match.offer_in_passing(
            prompt.but(
                rule="tree",
                title="Does the tree stop it?",
                hint=f"It knocks a {reply.choice} pass down on {target}+.",
                dice=D6,
                choices={},
            )
        )
        if reply and reply.total >= target:
            match.note(reply, "The tree knocks the pass down. The ball bounces from its square.")
        elif reply:
            match.note(reply, "The pass clears the tree.")


class Stumps(Obstacles):
    """Two stumps for each coach."""

    key = "stumps"
    name = "Stumps"
    price = 80 * K
    effect = (
        "Each coach may place two stumps. They can be leapt but not walked through, and a player "
        "pushed into one is knocked down."
    )
    in_play = "A player pushed into one is knocked down in his own square. Leap it or go round."
    obstacle = "stump"
    each_coach_places = 2
