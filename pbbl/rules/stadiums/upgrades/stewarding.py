"""Stewarding."""

from collections.abc import Iterator

from pbbl.rules.dice import TWO_D6, chance_of_at_least
from pbbl.rules.match.kick_off_results import KickOff
from pbbl.rules.match.kick_off_table import chance_of_a_result
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import K
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.stadiums.worth.outlook import Outlook
from pbbl.rules.words import listed

STOPS_ON = 8
CROWD_VIOLENCE = (KickOff.GET_THE_REF, KickOff.RIOT, KickOff.THROW_A_ROCK, KickOff.PITCH_INVASION)


class Stewarding(Upgrade):
    """The home coach may try to stop crowd violence on the kick-off table."""

    key = "stewarding"
    name = "Stewarding"
    kind = "stadium"
    is_all_counted = True
    price = 110 * K
    effect = "On a 2D6 of 8+ you may stop Get the Ref, Riot, Throw a Rock or Pitch Invasion."
    rulings = ("Those four results are what crowd violence means.",)
    reminder = {"drive": f"On a 2D6 of {STOPS_ON}+, home may stop {listed(CROWD_VIOLENCE)}."}
    lines_in_the_story = ("stewards",)

    def kick_off_note(self) -> str:
        return f"Stewarding may stop {listed(CROWD_VIOLENCE)}."

    def stops_kick_off_result(self, match: MatchState, cause: str, result: KickOff) -> bool:
        if result not in CROWD_VIOLENCE:
            return False
        prompt = Prompt(
            rule="stewards",
            title=self.name,
            hint=f"{match.home.name} may stop it on {STOPS_ON}+.",
            side="home",
            cause=cause,
            dice=TWO_D6,
            choices={"no": "Let it happen"},
            is_decision=True,
        )
        reply = match.offer(prompt)
        if reply is None:
            return False
        is_stopped = reply.total >= STOPS_ON
        if is_stopped:
            match.credit("stopped")
        verdict = "stop it" if is_stopped else "do not stop it"
        match.note(reply, f"The stewards {verdict}: {result}.")
        return is_stopped

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        violence = chance_of_a_result(*CROWD_VIOLENCE)
        stopped = violence * chance_of_at_least(STOPS_ON, TWO_D6)
        yield Figure(
            key="violence",
            label="A kick-off brings crowd violence",
            value=violence - stopped,
            otherwise=violence,
            unit="chance",
            better="less",
        )
        yield Figure(
            key="stopped",
            label="Outbreaks that the stewards can stop",
            value=outlook.in_a_season(outlook.circumstances.kick_offs * stopped),
            unit="number",
            better="more",
            side="home",
            is_for_a_season=True,
        )
