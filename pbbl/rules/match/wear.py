"""What a match does to the pitch, and the groundskeeper's work."""

from pbbl.rules.dice import D6
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.stadiums import pitch
from pbbl.rules.stadiums.effects import PitchWorn
from pbbl.rules.stadiums.ground import TRACKS, Track
from pbbl.rules.stadiums.venue import Venue


def wear_the_pitch(state: MatchState) -> None:
    """Sets `state.wear`, asking only for the rolls and choices that could change the pitch."""
    if not state.venue.wears:
        return
    venue = state.snapshot.venue
    wear = _roll_for_wear(state, venue)
    if wear is None:
        return
    state.wear = wear
    if track := _track_to_tend(state, venue, wear):
        _tend(state, venue, wear, track)


def _roll_for_wear(state: MatchState, venue: Venue) -> PitchWorn | None:
    before = venue.ground.pitch
    by_die = {die: pitch.wear(venue, state.opening_sky, die) for die in D6.totals}
    if len({each.worn(before) for each in by_die.values()}) == 1:
        return by_die[1]
    prompt = Prompt(
        rule="cut",
        title="Wear on the pitch",
        hint=f"Cut rises by the D6 less {venue.rules.tables.cut_die_less}.",
        side="home",
        dice=D6,
    )
    reply = state.ask(prompt)
    if reply is None:
        return None
    wear = by_die[reply.total]
    after = wear.worn(before)
    if after.cut > before.cut:
        state.note(reply, f"The pitch is cut up: Cut goes from {before.cut} to {after.cut}.")
    else:
        state.note(reply, "The pitch is not cut up.")
    return wear


def _track_to_tend(state: MatchState, venue: Venue, wear: PitchWorn) -> Track | None:
    """Returns the track that the groundskeeper works on, or None if none is needed or chosen."""
    before = venue.ground.pitch
    worn = wear.worn(before)
    needy = [each for each in TRACKS if pitch.tending(wear, each, 1).worn(before) != worn]
    if not needy:
        return None
    needy.sort(key=lambda each: -worn.level(each))
    if state.is_on_paper:  # He may have been set to work where there was nothing to do.
        needy += [each for each in TRACKS if each not in needy]
    if len(needy) == 1:
        return needy[0]
    bites_at = venue.rules.tables.bites_at
    prompt = Prompt(
        rule="track",
        title="The groundskeeper",
        hint=f"He repairs one kind of wear. Each affects play from {bites_at}.",
        side="home",
        choices={each: f"{each.capitalize()}, now {worn.level(each)}" for each in needy},
        is_decision=True,
    )
    reply = state.ask(prompt)
    if reply is None:
        return None
    track = next(each for each in needy if each == reply.choice)
    state.note(reply, f"The groundskeeper works on {track}.", kind="declined")
    return track


def _tend(state: MatchState, venue: Venue, wear: PitchWorn, track: Track) -> None:
    before = venue.ground.pitch
    dice = pitch.groundskeeper_dice(track, venue)
    prompt = Prompt(
        rule="tending",
        title="The groundskeeper's work",
        hint=f"He takes {dice} from {track}, now {wear.worn(before).level(track)}.",
        side="home",
        dice=dice,
    )
    if reply := state.ask(prompt):
        state.wear = pitch.tending(wear, track, reply.total)
        level = state.wear.worn(before).level(track)
        text = f"The groundskeeper brings the pitch's {track.capitalize()} down to {level}."
        state.note(reply, text)
