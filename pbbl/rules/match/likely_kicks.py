"""Who is likely to take a kick, and from where, so that the console can offer it."""

from collections.abc import Iterator

from pbbl.rules.kicking.kick import BOOMING, SPECIALIST, Kick
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import Side
from pbbl.rules.teams.player import Player
from pbbl.rules.values import Value


class Aim(Value):
    """The squares of a kick-off, and the skills that are declared for it."""

    origin: Square
    target: Square
    using: tuple[str, ...] = (SPECIALIST,)


# It is in range even in a Blizzard, and stays in the other half even if it is halved.
USUAL_KICK_OFF = Aim((12, 8), (17, 8))


def likely_kicker(state: MatchState, side: Side) -> Player | None:
    """Returns whoever last kicked for that side, or else the one who is best at it."""
    available = {player.id: player for player in state.side(side).available}
    for attempt in reversed(state.attempts):
        if attempt.side == side and attempt.player in available:
            return available[attempt.player]
    return max(available.values(), key=_knack, default=None)


def _knack(player: Player) -> tuple[bool, bool]:
    return "Kick" in player.skills, "Stunty" not in player.skills


def likely_kick_offs(state: MatchState, side: Side) -> Iterator[Aim]:
    """Yields the aims to offer, the likeliest first. The weather or the kicker may bar any."""
    own = (each.kick for each in reversed(state.attempts) if each.side == side and each.kick)
    if last := next((kick for kick in own if kick.kind == "kickoff"), None):
        yield _aim_of(last)
    if squares := state.snapshot.team(side).last_kick_off:
        yield Aim(*squares)
    yield USUAL_KICK_OFF


def _aim_of(kick: Kick) -> Aim:
    # A Booming Kick's scatter needs the pitch in view, so it is taken on the kick board.
    return Aim(kick.origin, kick.target, tuple(skill for skill in kick.using if skill != BOOMING))
