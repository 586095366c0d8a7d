"""The Walled Sidelines."""

from collections.abc import Iterator
from typing import Self

from pbbl.rules import throw_in
from pbbl.rules.dice import D3, D6, chance_of_at_least
from pbbl.rules.hooks import Reminder
from pbbl.rules.kicking.walls import HITS_THE_WALL_ON
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import K
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side
from pbbl.rules.stadiums.ground import PieceStatus
from pbbl.rules.stadiums.upgrade import Cancellation, Upgrade
from pbbl.rules.stadiums.venue import PushedOff, Venue
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.stadiums.worth.outlook import Outlook
from pbbl.rules.words import counted

_AGAINST_THE_WALL = PushedOff(hits_the_wall=True)


class WalledSidelines(Upgrade):
    """A low wall keeps both players and ball out of the crowd."""

    key = "walled-sidelines"
    name = "Walled Sidelines"
    kind = "stadium"
    is_all_counted = True
    price = 120 * K
    effect = (
        "A player pushed off stays in his square, prone, and takes an armour roll. The ball can "
        "come back off the wall."
    )
    rulings = (
        "The wall runs round all four edges, so no player reaches a stand.",
        (
            "The template faces into the pitch from the last square that the ball crossed. A ball "
            "that leaves again meets the wall again, with the same rolls."
        ),
    )
    on_request = "Ball at the wall"
    cancellation = Cancellation(
        upgrades=("terracing", "grandstand", "stadium"),
        reason="no player is pushed into the crowd",
        part="the pushed-off effect",
    )
    priority = -1  # It has the last word on a player who is pushed off.

    def pushed_off(self, fate: PushedOff, side: Side, stand: PieceStatus | None) -> PushedOff:
        return _AGAINST_THE_WALL

    def as_read_by(self, rules: Rules) -> Self:
        kicks = "Kick-offs and field goals clear the wall."
        if rules.wall_stops == "any_kick":
            kicks = (
                "Any kick that goes out may hit it, but for a field goal that has flown its full "
                "length past the goal line. A kick-off that comes back outside the receivers' "
                "half is a touchback."
            )
        return self.but(rulings=(*self.rulings, kicks))

    def bounce_note(self) -> str:
        return "A ball that bounces out comes back one square off the wall."

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        sent = "thrown or punted" if venue.rules.wall_stops == "punts" else "thrown or kicked"
        yield Reminder(
            "crowd",
            self.name,
            f"A ball {sent} out comes back D3 squares on a D6 of {HITS_THE_WALL_ON}+; "
            "one that bounces out comes back 1. Use the throw-in template.",
        )
        yield Reminder("crowd", self.name, f"A player pushed off {_AGAINST_THE_WALL}.")

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        yield Figure(
            key="off_the_wall",
            label="A ball that is thrown out comes back off the wall",
            value=chance_of_at_least(HITS_THE_WALL_ON, D6),
            unit="chance",
            better="either",
        )

    def when_requested(self, match: MatchState, cause: str) -> None:
        is_for_punts = match.snapshot.rules.wall_stops == "punts"
        prompt = Prompt(
            rule="wall",
            title="Does it hit the wall?",
            hint=(
                f"A ball that is {'thrown or punted' if is_for_punts else 'thrown or kicked'} out "
                f"hits it on {HITS_THE_WALL_ON}+. One that bounces out always does."
            ),
            side="home",
            cause=cause,
            dice=D6,
            choices={"bounced": "It bounced out"},
        )
        reply = match.offer_in_passing(prompt)
        if reply is None:
            return
        has_bounced = reply.choice == "bounced"
        if not has_bounced and reply.total < HITS_THE_WALL_ON:
            match.note(reply, "The ball clears the wall, and the crowd throws it in.")
            return
        match.note(reply, "The ball hits the wall.")
        self._come_back(match, prompt.but(choices={}), has_bounced=has_bounced)

    def _come_back(self, match: MatchState, prompt: Prompt, *, has_bounced: bool) -> None:
        hint = f"Stand at the wall, and face the pitch. {throw_in.HINT}"
        way = match.offer_in_passing(prompt.but(rule="wall_way", title="Which way?", hint=hint))
        if way is None:
            return
        direction = throw_in.direction_in_words(way.total)
        last = way
        squares = 1
        if not has_bounced:
            match.note(way, f"It comes off {direction}.")
            distance = match.offer_in_passing(
                prompt.but(rule="wall_distance", title="How far?", hint="In squares.", dice=D3)
            )
            if distance is None:
                return
            last = distance
            squares = distance.total
        arrow = throw_in.Arrow(
            squares=squares, sideways=throw_in.sideways(way.total), behind="Wall", ahead="Pitch"
        )
        text = (
            f"The ball comes back {counted(squares, 'square')} {direction}, from the last square "
            "that it crossed."
        )
        match.note(last, text, arrow=arrow)
