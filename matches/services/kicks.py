"""The kick-off that is taken on the console, where its dice can still be changed."""

from matches.console.event_writer import EventWriter, writer_for
from matches.models import Match
from matches.services.events import moment_of
from pbbl.core.refusals import Refused
from pbbl.leagues import dice
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.kicking.sequence import KEEP, progress
from pbbl.rules.kicking.walls import WallStops
from pbbl.rules.match.ordering import first_play_after
from pbbl.rules.match.plays.kicked import Kicked


@once_per_key("kick_off", is_a_tap=True)
def kick_off(
    act: Act,
    *,
    match: Match,
    drive: str,
    kicked: Kicked,
    roll_the_rest: bool,
    seen: int | None,
    tapped_at: int | None,
) -> None:
    """Logs the kick-off of the drive with that cause.

    It takes the place of one that is logged already, if that is the coach's own or he has seen it.
    """
    writer = writer_for(act, match)
    at = moment_of(writer, tapped_at, seen)
    state = writer.state
    if state.drive_cause != drive and at is not None:
        state = writer.state_before(first_play_after(writer.log, at))
    if state.drive_cause != drive:
        raise Refused("That drive is over. Add its kick-off from the timeline, if you want it.")
    if roll_the_rest:
        kicked = _with_the_rest_rolled(kicked, state.venue.walls)
    earlier = state.kick_off
    if earlier is None:
        writer.play(kicked, at=at)
    elif earlier.body != kicked:
        _require_known(writer, earlier.id, seen or 0)
        writer.play(kicked, replaces=earlier.id)
    writer.save()


def _require_known(writer: EventWriter, event: str, seen: int) -> None:
    unseen = (each for each in writer.log[seen:] if each.author != writer.author)
    if any(each.id == event for each in unseen):
        raise Refused("The other phone has logged this kick-off already, and the first stands.")


def _with_the_rest_rolled(kicked: Kicked, walls: WallStops) -> Kicked:
    """Takes a re-roll if that is advised: it is Kick's own, and costs nothing."""
    assert kicked.kick
    numbers = list(kicked.dice)
    while step := progress(kicked.kick, numbers, walls).due:
        is_kept = step.advice and not step.should_reroll and len(numbers) > len(kicked.dice)
        numbers.append(KEEP if is_kept else dice.roll(step.dice).total)
    return kicked.but(dice=tuple(numbers))
