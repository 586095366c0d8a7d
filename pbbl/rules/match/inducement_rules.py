"""The inducements that have rules of their own, in force for the team that hired them."""

from collections.abc import Iterator

from pbbl.rules import hirelings
from pbbl.rules.dice import d6s
from pbbl.rules.hooks import RollFor, Rule
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import Item
from pbbl.rules.sides import other
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.words import counted

CHEF_DICE = 3
CHEF_TAKES_ON = 4


def rules_of(inducement: str, copy: int) -> Iterator[Rule]:
    """Yields the rules that come with a team's first, second or later of a core inducement."""
    if inducement == hirelings.BABES:
        yield BloodweiserBabes()
    elif inducement == hirelings.CHEF:
        yield MasterChef(copy)


class BloodweiserBabes(Rule):
    """An inducement: each Babe adds 1 to the rolls of her team's knocked-out players."""

    key = hirelings.BABES
    name = "Bloodweiser Babes"

    def modifier(self, venue: Venue, roll: RollFor) -> int:
        return 1 if roll.purpose == "knock_out" and roll.side == self.owner else 0


class MasterChef(Rule):
    """An inducement that may take re-rolls from the other team at the start of each half."""

    key = hirelings.CHEF
    name = "Master Chef"

    def __init__(self, copy: int) -> None:
        self.subject = "" if copy == 1 else str(copy)

    def at_half(self, match: MatchState, cause: str) -> None:
        assert self.owner
        team = match.side(self.owner)
        opponents = match.side(other(self.owner))
        prompt = Prompt(
            rule="chef",
            title=f"The Master Chef of {team.name}",
            hint=f"Each {CHEF_TAKES_ON}+ on {CHEF_DICE}D6 takes a re-roll from {opponents.name}.",
            side=self.owner,
            cause=cause,
            subject=self.subject,
            dice=d6s(CHEF_DICE),
            choices={str(n): f"{n} of {CHEF_TAKES_ON}+" for n in range(CHEF_DICE + 1)},
            needs_faces=True,
        )
        reply = match.offer(prompt)
        if reply is None:
            return
        roll = reply.answer.roll
        taken = sum(face >= CHEF_TAKES_ON for face in roll.faces) if roll else int(reply.choice)
        if taken:
            team.reroll_changes.append(Item("the Master Chef", taken))
            opponents.reroll_changes.append(Item("the Master Chef", -taken))
        match.note(reply, f"The Master Chef takes {counted(taken, 're-roll')} for {team.name}.")
