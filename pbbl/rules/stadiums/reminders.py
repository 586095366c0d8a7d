"""Every effect in force at a ground, in words, under the moment when it applies."""

from collections.abc import Iterator

from pbbl.rules.sides import Side
from pbbl.rules.stadiums import collapse, graveyard, upgrades, venue, weather
from pbbl.rules.stadiums.pitch import biting
from pbbl.rules.stadiums.upgrades import MOMENTS, Moment
from pbbl.rules.stadiums.venue import PushedOff, Venue
from pbbl.rules.values import Value
from pbbl.rules.words import listed

_SIDES: dict[Side, str] = {"home": "The home team", "away": "The visitors"}


class Reminder(Value):
    moment: Moment
    source: str
    text: str


def by_moment(at: Venue, playing_in: str = "nice") -> dict[str, list[Reminder]]:
    found = list(dict.fromkeys(reminders(at, playing_in)))
    grouped = {
        name: [each for each in found if each.moment == key] for key, name in MOMENTS.items()
    }
    return {name: group for name, group in grouped.items() if group}


def reminders(at: Venue, playing_in: str = "nice") -> Iterator[Reminder]:
    yield from _plain(at)
    yield from _from_the_stands(at)
    yield from _at_the_edges(at)
    yield from _that_travel(at)
    for track, penalty in biting(at.ground.pitch, at.rules, playing_in).items():
        yield Reminder("play", f"{track.capitalize()} pitch", f"{penalty}, for both teams.")
    for each in at.ground.usable:
        if each.upgrade.moment:  # A league's own.
            yield Reminder(each.upgrade.moment, each.name, each.upgrade.effect)


def _plain(at: Venue) -> Iterator[Reminder]:
    """The upgrades whose effect depends on nothing else."""
    caught = ", ".join(f"{name} {roll}+" for name, roll in venue.CAUGHT_ON.items())
    passes = ", ".join(f"{kind} {roll}+" for kind, roll in venue.TREE_STOPS_A_PASS_ON.items())
    where = "not in a wide zone or an end zone, or within two squares of halfway"
    violence = listed(venue.CROWD_VIOLENCE)
    texts: list[tuple[str, Moment, str]] = [
        (
            "player-searches",
            "before",
            f"Each Secret Weapon rolls 2D6, and is sent off on "
            f"{venue.OTHERS_CAUGHT_ON}+ ({caught}).",
        ),
        ("trees", "before", f"Each coach may place one, {where}."),
        ("stumps", "before", f"Each coach may place two, {where}."),
        (
            "sloping-field",
            "before",
            "The toss winner may choose an end in place of kick or receive.",
        ),
        ("high-walls", "weather", "Wind is Nice, except a Hurricane."),
        ("glass-roof", "weather", "Rain, snow and fog are Nice. Sun is 1 more severe."),
        ("opaque-roof", "weather", "All weather is Nice."),
        (
            "floodlights",
            "weather",
            f"Fog is {weather.FLOODLIGHTS_CLEAR} less severe, to 1 at the least, "
            "unless they were declared off before the roll.",
        ),
        ("air-conditioning", "weather", "Home may make sun D3 less severe."),
        ("central-heating", "weather", "Home may make snow D3 less severe."),
        (
            "dugout-facilities",
            "drive",
            f"Knocked-out home players recover on {at.wakes_up_on('home')}+.",
        ),
        ("stream", "drive", "Roll a D6: it flows to the home end on 1–3, the away end on 4–6."),
        (
            "stewarding",
            "drive",
            f"On a 2D6 of {venue.STEWARDS_STOP_ON}+, home may stop {violence}.",
        ),
        ("stream", "play", "A loose ball drifts D3 squares downstream at the start of each turn."),
        (
            "sloping-field",
            "play",
            "Downhill: +1 MA and −2 to Go For It. Bounces go downhill, "
            "by the throw-in template. Ends change at half time.",
        ),
        (
            "trees",
            "play",
            "A player pushed into one is knocked down. "
            f"In interception range it stops a pass on a D6 ({passes}).",
        ),
        ("stumps", "play", "A player pushed into one is knocked down. Leap it or go round."),
        (
            "walled-sidelines",
            "crowd",
            "A ball thrown or punted out comes back D3 squares on a D6 of 3+; "
            "one that bounces out comes back 1. Use the throw-in template.",
        ),
        ("sprinklers", "after", "The pitch is 1 less dry."),
        ("undersoil-heating", "after", "Snow leaves the pitch wet, not icy."),
        (
            "sand-surface",
            "after",
            "Dry stays at 5 or more. The groundskeeper may take D6 from cut.",
        ),
        ("astrogranite", "after", "Dry stays at 7, and cut at 0."),
    ]
    for key, moment, text in texts:
        if (piece := at.ground.owned(key)) and not piece.fault:
            yield Reminder(moment, piece.upgrade.name, text)


def _from_the_stands(at: Venue) -> Iterator[Reminder]:
    ground = at.ground
    has_stadium = ground.has(upgrades.STADIUM)
    if stands := [each.name for each in ground.usable_stands]:
        yield Reminder("before", "Stands", f"Home nominates an edge for: {listed(stands)}.")
    if target := at.gains_a_reroll_on:
        text = f"Home gains a re-roll for the half on a 2D6 of {target}+."
        yield Reminder("half", "Stadium" if has_stadium else "Grandstand", text)
    if at.awes_the_visitors:
        text = f"Visitors with no Stadium lose a re-roll unless a 2D6 is {venue.AWE_RESISTED_ON}+."
        yield Reminder("half", "Stadium", text)
    if bonus := at.argue_bonus("home"):
        text = f"Home adds {bonus} to argue the call."
        yield Reminder("play", "Stadium" if has_stadium else "Terracing", text)
    if collapse.rickety(ground):
        name, rules = "Not-so-Grandstand", at.rules
        yield Reminder("drive", name, "+1 to Pitch Invasion rolls against both teams.")
        odds = "; ".join(f"{band.span}: {band.result} or less" for band in rules.tables.collapse)
        scores = "scores" if rules.collapse_after_field_goals else "touchdowns"
        yield Reminder(
            "touchdown",
            name,
            f"Each rolls 2D6, and may collapse, by {scores} so far ({odds}). If one falls, a 2D6 "
            "says which team loses 1 Fan Factor: home on 2–7, the visitors on 8–12.",
        )
    if collapse.in_a_hurricane(ground) and not ground.has("opaque-roof"):
        limit = collapse.collapses_on(collapse.HURRICANE_TOUCHDOWNS, at.rules)
        yield Reminder(
            "weather", "Hurricane", f"Each stand or Stadium falls on a 2D6 of {limit} or less."
        )
    if graveyard.raises_the_dead(ground):
        yield Reminder(
            "after", "The Graveyard", "Home may raise any player killed here as a Zombie."
        )


def _at_the_edges(at: Venue) -> Iterator[Reminder]:
    if at.ground.has(upgrades.WALLED_SIDELINES):
        yield Reminder("crowd", "Walled Sidelines", f"A player pushed off {at.pushed_off('home')}.")
        return
    players: dict[Side, str] = {"home": "A home player", "away": "A visitor"}
    for side, player in players.items():
        if (fate := at.pushed_off(side)) != PushedOff():
            yield Reminder("crowd", "Stadium", f"{player} pushed off any edge {fate}.")
        for stand in at.ground.usable_stands:
            if (fate := at.pushed_off(side, stand)) != PushedOff():
                yield Reminder("crowd", stand.name, f"{player} pushed into its edge {fate}.")


def _that_travel(at: Venue) -> Iterator[Reminder]:
    for side, team in _SIDES.items():
        if decks := at.card_decks(side):
            text = f"{team} may add 1 to the card roll, and then draw only {' or '.join(decks)}."
            yield Reminder("before", "Cards", text)
        if bonus := at.kick_off_bonuses(side, "Cheering Fans").get("Snotlings"):
            yield Reminder(
                "drive", "Snotlings", f"{team}: +{bonus} to {listed(venue.USES_THE_FANS)}."
            )
