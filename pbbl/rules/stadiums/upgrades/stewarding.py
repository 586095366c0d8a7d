"""Stewarding."""

from pbbl.rules.dice import TWO_D6
from pbbl.rules.match.kick_off_results import KickOff
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import K
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.words import listed

STOPS_ON = 8
CROWD_VIOLENCE = (KickOff.GET_THE_REF, KickOff.RIOT, KickOff.THROW_A_ROCK, KickOff.PITCH_INVASION)


class Stewarding(Upgrade):
    """The home coach may try to stop crowd violence on the kick-off table."""

    key = "stewarding"
    name = "Stewarding"
    kind = "stadium"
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
        verdict = "stop it" if is_stopped else "do not stop it"
        match.note(reply, f"The stewards {verdict}: {result}.")
        return is_stopped
