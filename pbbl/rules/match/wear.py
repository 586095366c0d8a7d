"""What a match does to the pitch, and the groundskeeper's work."""

from pbbl.rules.dice import D6
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.stadiums import pitch
from pbbl.rules.stadiums.ground import TRACKS


def wear_the_pitch(state: MatchState) -> None:
    if not state.venue.wears:
        return
    venue = state.snapshot.venue
    ground = venue.ground
    rules = venue.rules
    by_die = {die: pitch.wear(venue, state.opening_sky, die) for die in D6.totals}
    wear = by_die[1]
    if len({each.worn(ground.pitch) for each in by_die.values()}) > 1:
        hint = f"Cut rises by the D6 less {rules.tables.cut_die_less}."
        reply = state.ask(Prompt("cut", "Wear on the pitch", hint, "home", dice=D6))
        if reply is None:
            return
        wear = by_die[reply.total]
        was, now = ground.pitch.cut, wear.worn(ground.pitch).cut
        cut_up = f"The pitch is cut up: Cut goes from {was} to {now}."
        state.note(reply, cut_up if now > was else "The pitch is not cut up.")
    state.wear, worn = wear, wear.worn(ground.pitch)

    needy = [each for each in TRACKS if pitch.tending(wear, each, 1).worn(ground.pitch) != worn]
    if not needy:
        return
    track, title = needy[0], "The groundskeeper"
    needy.sort(key=lambda each: -worn.level(each))
    if state.is_on_paper:  # He may have been set to work where there was nothing to do.
        needy += [each for each in TRACKS if each not in needy]
    if len(needy) > 1:
        choices = {str(each): f"{each.capitalize()}, now {worn.level(each)}" for each in needy}
        hint = f"He repairs one kind of wear. Each affects play from {rules.tables.bites_at}."
        reply = state.ask(Prompt("track", title, hint, "home", choices=choices, is_decision=True))
        if reply is None:
            return
        track = next(each for each in needy if each == reply.choice)
        state.note(reply, f"The groundskeeper works on {track}.", kind="declined")
    dice = pitch.groundskeeper_dice(track, venue)
    hint = f"He takes {dice} from {track}, now {worn.level(track)}."
    if reply := state.ask(Prompt("tending", f"{title}'s work", hint, "home", dice=dice)):
        state.wear = pitch.tending(wear, track, reply.total)
        level = state.wear.worn(ground.pitch).level(track)
        state.note(
            reply, f"The groundskeeper brings the pitch's {track.capitalize()} down to {level}."
        )
