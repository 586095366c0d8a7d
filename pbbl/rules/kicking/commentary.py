"""What to know before a kick, what happened to it, and what to do now."""

from pbbl.rules.kicking.flight import Flight
from pbbl.rules.kicking.kick import BOOMING, Kick, Kind
from pbbl.rules.kicking.pitch import LENGTH, is_on_the_pitch, squares_between
from pbbl.rules.kicking.sequence import Progress
from pbbl.rules.kicking.walls import HITS_THE_WALL_ON, Rebound
from pbbl.rules.words import counted

CATCH = "a player standing there must catch it as an inaccurate pass, or it bounces."
NOBODY_TO_KICK_OFF = (
    "The kicker stands off the line of scrimmage, and outside the wide zones unless he has Hook "
    "Kick. With nobody there, it is a touchback."
)
_TOUCHBACK = "Touchback: the receivers give the ball to any of their players."


def before_the_kick(kind: Kind, *, may_be_pass_blocked: bool) -> str:
    """Returns what the coaches should know before a kick of that kind."""
    if kind == "kickoff":
        return NOBODY_TO_KICK_OFF
    text = "One Kick Action a turn, after his move and in place of the team's pass."
    if may_be_pass_blocked:
        return f"{text} Pass Block may mark the kicker first, but nobody may intercept."
    return f"{text} Nobody may intercept."


def what_now(kick: Kick, so_far: Progress, *, about_bounces: str = "") -> str:
    """Returns a few sentences on how the kick went and what the coaches do next.

    It is "" until the flight is known. `about_bounces` is what the ground does to a bounce.
    """
    flight = so_far.flight
    if flight is None:
        return ""
    if flight.quality == "fumble":
        how = "Fumbled."
    elif flight.shank:
        direction = "right" if flight.shank > 0 else "left"
        how = f"Shanked {abs(flight.shank)} to his {direction}."
    else:
        how = "Struck true." if flight.quality == "accurate" else "It flies straight."
    if flight.outcome == "goal":
        return f"{how} It is a goal! The drive ends."
    if so_far.rebound and so_far.due:
        return f"{how} {_at_the_wall(kick, so_far.rebound)}"
    where = _after_the_wall(kick, so_far.rebound) if so_far.rebound else _where(kick, flight)
    if about_bounces and so_far.outcome(kick) in ("lands", "fumble"):
        where = f"{where} {about_bounces}"
    then = "Now roll on the kick-off table." if kick.kind == "kickoff" else "Turnover."
    return f"{how} {where} {then}"


def _at_the_wall(kick: Kick, rebound: Rebound) -> str:
    if is_on_the_pitch(rebound.path[-1]):
        return "It hits the wall at {}, {}.".format(*rebound.path[-1])
    otherwise = "it is a touchback" if kick.kind == "kickoff" else "the crowd throws it in"
    text = f"On a D6 of {HITS_THE_WALL_ON}+ it comes D3 squares off the wall; if not, {otherwise}."
    *exits, _ = rebound.path
    if len(exits) > 1:
        return "It comes off the wall, and goes out again at {}, {}. ".format(*exits[-1]) + text
    return text


def _after_the_wall(kick: Kick, rebound: Rebound) -> str:
    is_a_touchback = rebound.outcome(kick) == "touchback"
    if rebound.square is None:
        if is_a_touchback:
            return f"It clears the wall. {_TOUCHBACK}"
        return "It clears the wall, and the crowd throws it in."
    if is_a_touchback:
        return f"It comes off the wall into his own half. {_TOUCHBACK}"
    x, y = rebound.square
    place = _from_him(x - kick.origin[0], y - kick.origin[1])
    return f"It comes off the wall and lands {place}, at {x}, {y}; {CATCH}"


def _where(kick: Kick, flight: Flight) -> str:
    if flight.outcome == "fumble":
        return "The ball bounces from his square."
    if flight.outcome == "touchback":
        return _TOUCHBACK
    if flight.outcome == "out":
        fate = "misses" if kick.kind == "field_goal" else "goes out"
        return f"It {fate}, and the crowd throws it in."
    short = kick.squares - squares_between(kick.origin, flight.reached)
    place = _from_him(flight.ended[0] - kick.origin[0], flight.ended[1] - kick.origin[1])
    if flight.ended == kick.target:
        place = "on its target"
    elif short and BOOMING not in kick.using:  # A scatter is easier to count from the kicker.
        place = f"{counted(short, 'square')} short"
    said = f"It lands {place}; {CATCH}"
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
