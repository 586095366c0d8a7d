"""The Sloping Field."""

from collections.abc import Iterator

from pbbl.rules import throw_in
from pbbl.rules.dice import D6
from pbbl.rules.hooks import TossOption
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import K
from pbbl.rules.sides import Side, other
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.stadiums.worth.outlook import HALVES, Outlook


class SlopingField(Upgrade):
    """One team plays downhill, and they change ends at half time."""

    key = "sloping-field"
    name = "Sloping Field"
    kind = "homefield"
    is_all_counted = True
    price = 150 * K
    effect = (
        "The team playing downhill has +1 MA and −2 to Go For It, and the ball bounces downhill. "
        "The toss winner may choose an end."
    )
    rulings = ("To exert is to Go For It.",)
    reminder = {
        "before": "The toss winner may choose an end in place of kick or receive.",
        "play": (
            "Downhill: +1 MA and −2 to Go For It. Bounces go downhill, "
            "by the throw-in template. Ends change at half time."
        ),
    }
    on_request = "Bounce on the slope"
    priority = 1  # Changing ends comes before the half's rolls.

    def toss_option(self) -> TossOption:
        ends = {"downhill": "Play downhill first", "uphill": "Play uphill first"}
        return TossOption("an end of the slope", ends)

    def bounce_note(self) -> str:
        return "A bounce here goes downhill, by the throw-in template."

    def at_half(self, match: MatchState, cause: str) -> None:
        if match.half > 1:
            match.remind(self.name, "The teams change ends.")
        if side := self.downhill(match):
            match.set_for_match("Downhill", match.side(side).name)

    def when_requested(self, match: MatchState, cause: str) -> None:
        prompt = Prompt(
            rule="slope",
            title="Which way does it bounce?",
            hint=f"Face downhill. {throw_in.HINT}",
            side="home",
            cause=cause,
            dice=D6,
        )
        reply = match.offer_in_passing(prompt)
        if reply is None:
            return
        text = f"The ball bounces one square downhill, {throw_in.direction_in_words(reply.total)}."
        if side := self.downhill(match):
            text += f" Downhill is the way that {match.side(side).name} attack."
        arrow = throw_in.Arrow(
            squares=1, sideways=throw_in.sideways(reply.total), behind="Uphill", ahead="Downhill"
        )
        match.note(reply, text, arrow=arrow)

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        yield Figure(
            key="downhill",
            label="The share of a match that each team plays downhill",
            value=1 / HALVES,
            unit="chance",
            better="either",
        )

    def downhill(self, match: MatchState) -> Side | None:
        """Returns the side that plays downhill now, if the toss was logged."""
        for side, choice in match.toss_choices.items():
            if choice in self.toss_option().choices:
                first = side if choice == "downhill" else other(side)
                return first if match.half == 1 else other(first)
        return None
