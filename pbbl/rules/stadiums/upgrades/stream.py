"""The Stream."""

from collections.abc import Iterator
from statistics import fmean

from pbbl.rules.dice import D3, D6
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import K
from pbbl.rules.sides import Side, other
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.stadiums.worth.outlook import Outlook
from pbbl.rules.throw_in import Arrow
from pbbl.rules.words import counted


def flows_to(d6: int) -> Side:
    """Returns the end towards which the Stream flows on that die."""
    return "home" if d6 <= 3 else "away"


class Stream(Upgrade):
    """A D6 decides which way a loose ball drifts for each drive."""

    key = "stream"
    name = "Stream"
    kind = "homefield"
    is_all_counted = True
    price = 120 * K
    effect = (
        "A loose ball drifts D3 squares at the start of each turn. A D6 each drive says towards "
        "which end."
    )
    reminder = {
        "drive": "Roll a D6: it flows to the home end on 1–3, the away end on 4–6.",
        "play": "A loose ball drifts D3 squares downstream at the start of each turn.",
    }
    on_request = "Stream's drift"

    def at_drive(self, match: MatchState, cause: str) -> None:
        if reply := match.offer(self._flow(cause)):
            end = flows_to(reply.total)
            match.set_for_drive(self.name, f"to the {end} end")
            match.note(reply, f"A loose ball drifts D3 squares to the {end} end each turn.")

    def at_turn(self, match: MatchState, cause: str) -> None:
        self.when_requested(match, cause)

    def when_requested(self, match: MatchState, cause: str) -> None:
        prompt = Prompt(
            rule="drift",
            title="The Stream's drift",
            hint="Only if the ball is on the ground.",
            side="home",
            cause=cause,
            dice=D3,
        )
        reply = match.offer_in_passing(prompt)
        if reply is None:
            return
        way = "downstream"
        arrow = Arrow(squares=reply.total, sideways=0, behind="Upstream", ahead="Downstream")
        if flow := match.prompts.recall(self._flow(match.drive_cause)):
            end = flows_to(flow.total)
            way = f"towards the {end} end"
            arrow = arrow.but(behind=f"{other(end).title()} end", ahead=f"{end.title()} end")
        match.note(reply, f"The ball drifts {counted(reply.total, 'square')} {way}.", arrow=arrow)

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        yield Figure(
            key="drift",
            label="Squares that a loose ball drifts each turn, on average",
            value=fmean(D3.totals),
            unit="number",
            better="either",
        )
        yield Figure(
            key="flow",
            label="It drifts to the home end in a drive",
            value=fmean(flows_to(die) == "home" for die in D6.totals),
            unit="chance",
            better="either",
        )

    def _flow(self, cause: str) -> Prompt:
        return Prompt(
            rule=self.key,
            title="The Stream",
            hint="It flows to the home end on 1–3, and to the away end on 4–6.",
            side="home",
            cause=cause,
            dice=D6,
        )
