"""The kick-off that is taken on the console, where its dice can still be changed."""

from matches.console.event_writer import writer_for
from matches.models import Match
from pbbl.core.refusals import Refused
from pbbl.leagues import dice
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.kicking.sequence import with_the_rest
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
    shown: str,
    seen: int | None,
    tapped_at: int | None,
) -> None:
    """Logs the kick-off of the drive with that cause.

    It takes the place of one that is logged already, if that is the coach's own, or is
    the event that his page had `shown`.
    """
    writer = writer_for(act, match)
    at = writer.moment_of(tapped_at, seen)
    state = writer.state
    if state.drive_cause != drive and at is not None:
        state = writer.state_before(first_play_after(writer.log, at))
    if state.drive_cause != drive:
        raise Refused("That drive is over. Add its kick-off from the timeline, if you want it.")
    if roll_the_rest:
        assert kicked.kick
        numbers = with_the_rest(kicked.kick, kicked.dice, state.venue.walls, roll=dice.roll)
        kicked = kicked.but(dice=numbers)
    earlier = writer.state.kick_offs.get(drive)
    if earlier is None:
        writer.play(kicked, at=at)
    elif earlier.body != kicked:
        if earlier.author != writer.author and earlier.id != shown:
            raise Refused("The other phone has logged this kick-off already, and the first stands.")
        writer.play(kicked, replaces=earlier.id)
    writer.save()
