"""Before kick-off: the fans, and an edge for each stand."""

from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.snapshot import SIDES, Side
from pbbl.rules.match.state import MatchState
from pbbl.rules.stadiums.gate import Gate, fan_dice, fans
from pbbl.rules.stadiums.ground import EDGES


def before_kick_off(state: MatchState) -> None:
    home_fans, away_fans = (_fans(state, side) for side in SIDES)
    if home_fans and away_fans:
        state.gate = Gate(home_fans, away_fans, state.venue.seats)
    _nominate(state)


def _fans(state: MatchState, side: Side) -> int | None:
    team, rules = state.snapshot.team(side), state.snapshot.rules
    fan_factor = team.roster.fan_factor
    dice = fan_dice(fan_factor, rules)
    hint = f"Fan Factor {fan_factor}. The side with more fans has FAME."
    reply = state.desk.ask(Prompt("fans", f"Fans for {team.name}", hint, side, dice=dice))
    if reply is None:
        return None
    crowd = fans(reply.total, fan_factor, rules)
    state.note(reply, f"{crowd:,} fans come for {team.name}.")
    return crowd


def _nominate(state: MatchState) -> None:
    # One at a time, each from the edges still free, so that two stands never share one.
    stands = state.venue.ground.usable_stands
    for n, stand in enumerate(stands, start=1):
        free = {edge: name for edge, name in EDGES.items() if edge not in state.edges.values()}
        reply = state.desk.ask(
            Prompt(
                "nomination",
                f"Nominate an edge for the {stand.name}"
                + f" ({n} of {len(stands)})" * (len(stands) > 1),
                f"Left and right are as seen from the home end. {stand.upgrade.effect}",
                "home",
                subject=str(stand.piece.number),
                choices=free,
                is_decision=True,
            )
        )
        if reply is None:
            return
        state.edges[stand.piece.number] = reply.choice
        state.note(reply, f"The {stand.name} is at the {EDGES[reply.choice].lower()}.")
