"""What happened to a kick, and what to do now."""

from pbbl.rules.kicking.flight import Flight
from pbbl.rules.kicking.kick import BOOMING, Kick
from pbbl.rules.kicking.pitch import LENGTH, squares_between
from pbbl.rules.words import counted


def what_now(kick: Kick, flight: Flight, *, has_walls: bool = False) -> str:
    """Returns a few sentences on how the kick went and what the coaches do next."""
    if flight.quality == "fumble":
        how = "Fumbled."
    elif flight.shank:
        direction = "right" if flight.shank > 0 else "left"
        how = f"Shanked {abs(flight.shank)} to his {direction}."
    else:
        how = "Struck true." if flight.quality == "accurate" else "It flies straight."
    if flight.outcome == "goal":
        return f"{how} It is a goal! The drive ends."
    then = "Now roll on the kick-off table." if kick.kind == "kickoff" else "Turnover."
    return f"{how} {_where(kick, flight, has_walls)} {then}"


def _where(kick: Kick, flight: Flight, has_walls: bool) -> str:
    if flight.outcome == "fumble":
        return "The ball bounces from his square."
    if flight.outcome == "touchback":
        return "Touchback: the receivers give the ball to any of their players."
    if flight.outcome == "out":
        if has_walls and kick.kind == "punt":
            return "On a D6 of 3+ it comes D3 squares off the wall; if not, the crowd throws it in."
        fate = "misses" if kick.kind == "field_goal" else "goes out"
        return f"It {fate}, and the crowd throws it in."
    short = kick.squares - squares_between(kick.origin, flight.reached)
    place = _from_him(flight.ended[0] - kick.origin[0], flight.ended[1] - kick.origin[1])
    if flight.ended == kick.target:
        place = "on its target"
    elif short and BOOMING not in kick.using:  # A scatter is easier to count from the kicker.
        place = f"{counted(short, 'square')} short"
    said = f"It lands {place}; a player standing there must try to catch it, or it bounces."
    if kick.kind == "kickoff" or flight.ended[0] < LENGTH:
        return said
    if kick.kind == "field_goal":
        said = f"No goal: a halved kick never scores. {said}"
    return f"{said} A team-mate who catches it there scores."


def _from_him(along: int, across: int) -> str:
    parts = []
    if along:
        direction = "upfield" if along > 0 else "back"
        parts.append(f"{abs(along)} {direction}")
    if across:
        sideline = "right" if across > 0 else "left"
        parts.append(f"{abs(across)} towards the {sideline} sideline")
    if not parts:
        return "on his square"
    return " and ".join(parts) + " from him"
