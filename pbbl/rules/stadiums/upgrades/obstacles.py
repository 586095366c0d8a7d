"""Trees and Stumps, which the coaches place before the match."""

from pbbl.rules.hooks import Step
from pbbl.rules.kicking.pitch import SQUARES
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState, Obstacle
from pbbl.rules.money import K
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums.upgrade import Upgrade

TREE_STOPS_A_PASS_ON = {"Quick": 4, "Short": 5, "Long": 6}

_PASSES = ", ".join(f"{kind} {roll}+" for kind, roll in TREE_STOPS_A_PASS_ON.items())
_WHERE = "not in a wide zone or an end zone, or within two squares of halfway"


def may_hold_an_obstacle(x: int, y: int) -> bool:
    """Whether a tree or a stump may stand in that square."""
    return 5 <= y <= 11 and 2 <= x <= 25 and not 12 <= x <= 15


_SQUARES = {f"{x},{y}": (x, y) for x, y in SQUARES if may_hold_an_obstacle(x, y)}


class Obstacles(Upgrade):
    """Each coach in turn may mark where he put one, on a square that is still free."""

    kind = "homefield"
    step = Step("obstacles", "Trees and stumps", before="toss")
    obstacle = ""
    each_coach_places = 0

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
        free = {name: name for name, square in _SQUARES.items() if square not in taken}
        prompt = Prompt(
            rule="obstacle",
            title=f"A {which} for {team}",
            hint="Place them on the table and move on, or mark them here for the record.",
            side=side,
            subject=f"{self.obstacle}-{number}",
            choices={"none": "Places none"} | free,
            is_decision=True,
        )
        reply = match.offer(prompt)
        if reply and reply.choice == "none":
            match.note(reply, f"{team} place no {which}.", kind="declined")
        elif reply:
            x, y = _SQUARES[reply.choice]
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
    rulings = ("A tree stops neither a Long Bomb nor a kick. Trees and stumps go one to a square.",)
    reminder = {
        "before": f"Each coach may place one, {_WHERE}.",
        "play": (
            "A player pushed into one is knocked down. "
            f"In interception range it stops a pass on a D6 ({_PASSES})."
        ),
    }
    obstacle = "tree"
    each_coach_places = 1


class Stumps(Obstacles):
    """Two stumps for each coach."""

    key = "stumps"
    name = "Stumps"
    price = 80 * K
    effect = (
        "Each coach may place two stumps. They can be leapt but not walked through, and a player "
        "pushed into one is knocked down."
    )
    reminder = {
        "before": f"Each coach may place two, {_WHERE}.",
        "play": "A player pushed into one is knocked down. Leap it or go round.",
    }
    obstacle = "stump"
    each_coach_places = 2
