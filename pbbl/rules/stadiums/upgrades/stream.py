"""The Stream."""

from pbbl.rules.dice import D6
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import K
from pbbl.rules.sides import Side
from pbbl.rules.stadiums.upgrade import Upgrade


def flows_to(d6: int) -> Side:
    """Returns the end towards which the Stream flows on that die."""
    return "home" if d6 <= 3 else "away"


class Stream(Upgrade):
    """A D6 decides which way a loose ball drifts for each drive."""

    key = "stream"
    name = "Stream"
    kind = "homefield"
    price = 120 * K
    effect = (
        "A loose ball drifts D3 squares at the start of each turn. A D6 each drive says towards "
        "which end."
    )
    reminder = {
        "drive": "Roll a D6: it flows to the home end on 1–3, the away end on 4–6.",
        "play": "A loose ball drifts D3 squares downstream at the start of each turn.",
    }

    def at_drive(self, match: MatchState, cause: str) -> None:
        prompt = Prompt(
            rule=self.key,
            title="The Stream",
            hint="It flows to the home end on 1–3, and to the away end on 4–6.",
            side="home",
            cause=cause,
            dice=D6,
        )
        if reply := match.offer(prompt):
            end = flows_to(reply.total)
            match.set_for_drive(self.name, f"to the {end} end")
            match.note(reply, f"A loose ball drifts D3 squares to the {end} end each turn.")
