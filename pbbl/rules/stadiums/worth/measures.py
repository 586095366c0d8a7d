"""Every figure of a ground. Most come from the questions that the referee asks of any rule."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from pbbl.rules.dice import D6, chance_of_at_least, chances_of
from pbbl.rules.hooks import RollFor
from pbbl.rules.match.drives import WAKES_UP_ON
from pbbl.rules.sides import Side
from pbbl.rules.stadiums import pitch
from pbbl.rules.stadiums.advice import average_bill
from pbbl.rules.stadiums.effects import PitchWorn
from pbbl.rules.stadiums.gate import Gate, seat_income
from pbbl.rules.stadiums.ground import EDGES, TRACKS, PieceStatus, Pitch
from pbbl.rules.stadiums.upkeep import reroll_liabilities
from pbbl.rules.stadiums.venue import PushedOff, argued, cards_drawn
from pbbl.rules.stadiums.worth import collapses
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.stadiums.worth.outlook import Outlook
from pbbl.rules.weather_names import NAMES


def figures_of(outlook: Outlook) -> dict[str, Figure]:
    """Returns all that can be expected of the ground, by key."""
    own = (each for upgrade in outlook.ground.upgrades for each in upgrade.figures(outlook))
    measures = (_crowd, _pushed_off, _rolls, _weather, _collapses, _pitch, _reroll_bills)
    general = (each for measure in measures for each in measure(outlook))
    return {each.key: each for each in (*own, *general)}


def _weather(outlook: Outlook) -> Iterator[Figure]:
    for key, chance in outlook.weather.items():
        yield Figure(
            key=f"weather:{key}",
            label=f"{NAMES[key]} at kick-off",
            value=chance,
            unit="chance",
            better="either",
            topic="weather",
        )


def _crowd(outlook: Outlook) -> Iterator[Figure]:
    seats = outlook.ground.seats
    gates = {Gate(size, 0, seats): chance for size, chance in outlook.circumstances.crowds.items()}
    if outlook.rules.seat_income:
        earned = sum(seat_income(gate, outlook.rules) * chance for gate, chance in gates.items())
        yield Figure(
            key="seat_income",
            label="Gold from the seats, a home match",
            value=earned,
            unit="gold",
            better="more",
            side="home",
            income=outlook.in_a_season(earned),
        )
    yield Figure(key="seats", label="Seats", value=seats, unit="fans", better=None, topic="crowd")
    yield Figure(
        key="gate",
        label="Seats filled, on average",
        value=sum(gate.admitted * chance for gate, chance in gates.items()),
        unit="fans",
        better=None,
        topic="crowd",
    )
    yield Figure(
        key="turned_away",
        label="Fans are turned away",
        value=sum(chance for gate, chance in gates.items() if gate.turned_away),
        unit="chance",
        better=None,
        topic="crowd",
    )


def _collapses(outlook: Outlook) -> Iterator[Figure]:
    repairs = collapses.cost_of_repairs(outlook)
    yield Figure(
        key="collapse",
        label="Something collapses in a home match",
        value=collapses.chance_of_a_collapse(outlook),
        unit="chance",
        better="less",
        topic="safety",
    )
    yield Figure(
        key="repairs",
        label="Repairs, on average",
        value=outlook.in_a_season(repairs),
        unit="gold",
        better="less",
        topic="upkeep",
        is_for_a_season=True,
        income=-outlook.in_a_season(repairs),
    )


def _fates(outlook: Outlook, side: Side) -> list[PushedOff]:
    """Returns the fate of a player who is pushed off at each edge."""
    stands: list[PieceStatus | None] = [*outlook.ground.usable_stands]
    stands += [None] * (len(EDGES) - len(stands))
    return [outlook.venue.pushed_off(side, stand) for stand in stands]


def _pushed_off(outlook: Outlook) -> Iterator[Figure]:
    targets = [fate.comes_back_on for fate in _fates(outlook, "home") if fate.comes_back_on]
    visitors = _fates(outlook, "away")
    yield Figure(
        key="comes_back",
        label="A home player who is pushed off comes back unhurt",
        value=sum(chance_of_at_least(target, D6) for target in targets) / len(EDGES),
        unit="chance",
        better="more",
        side="home",
    )
    yield Figure(
        key="crowd_injury",
        label="A visitor who is pushed off takes +1 to injury",
        value=sum(1 for fate in visitors if fate.injury_bonus) / len(EDGES),
        unit="chance",
        better="more",
        side="away",
    )
    yield Figure(
        key="hits_the_wall",
        label="A player who is pushed off stays on the pitch",
        value=sum(1 for fate in visitors if fate.hits_the_wall) / len(EDGES),
        unit="chance",
        better="either",
    )


def _rolls(outlook: Outlook) -> Iterator[Figure]:
    venue = outlook.venue
    d6 = chances_of(D6).items()
    yield Figure(
        key="wakes_up",
        label="A knocked-out home player comes round",
        value=chance_of_at_least(WAKES_UP_ON - venue.bonus(RollFor("knock_out", "home")), D6),
        unit="chance",
        better="more",
        side="home",
    )
    if venue.has_arguing:
        bonus = venue.argue_bonus("home")
        yield Figure(
            key="argue",
            label="The home coach wins when he argues the call",
            value=sum(chance for die, chance in d6 if argued(die, bonus) == "reprieved"),
            unit="chance",
            better="more",
            side="home",
        )
    if venue.has_cards:
        bonus = 1 if venue.card_decks("home") else 0
        yield Figure(
            key="cards",
            label="Cards that the home team draws, on average",
            value=sum(cards_drawn(die + bonus) * chance for die, chance in d6),
            unit="number",
            better="more",
            side="home",
        )


def _pitch(outlook: Outlook) -> Iterator[Figure]:
    venue = outlook.venue
    if not venue.wears:
        return
    wears: dict[PitchWorn, float] = defaultdict(float)
    for sky, chance in outlook.skies.items():
        for die, of_the_die in chances_of(D6).items():
            wears[pitch.wear(venue, sky, die)] += chance * of_the_die
    today = outlook.ground.pitch
    pitches = [(_worn(wear, today), chance) for wear, chance in wears.items()]
    bites_at = outlook.rules.tables.bites_at
    for track in TRACKS:
        yield Figure(
            key=f"bites:{track}",
            label=f"The next home match leaves the pitch {track} enough to affect play",
            value=sum(chance for each, chance in pitches if each.level(track) >= bites_at),
            unit="chance",
            better="less",
            topic="pitch",
        )
        yield Figure(
            key=f"pitch:{track}",
            label=f"{track.capitalize()} after the next home match (play suffers from {bites_at})",
            value=sum(each.level(track) * chance for each, chance in pitches),
            unit="number",
            better="less",
            topic="pitch",
        )
        dice = pitch.groundskeeper_dice(track, venue)
        yield Figure(
            key=f"groundskeeper:{track}",
            label=f"What the groundskeeper can take from {track}",
            value=sum(total * chance for total, chance in chances_of(dice).items()),
            unit="number",
            better="more",
            topic="pitch",
        )


@lru_cache(maxsize=4096)  # Most upgrades leave the wear as it was.
def _worn(wear: PitchWorn, before: Pitch) -> Pitch:
    return wear.worn(before)


def _reroll_bills(outlook: Outlook) -> Iterator[Figure]:
    roster = outlook.circumstances.roster
    rules = outlook.rules
    bills = reroll_liabilities(outlook.ground, roster.rerolls, roster.race.reroll_cost, rules)
    cost = sum(float(average_bill(bill, rules)) for bill in bills)
    yield Figure(
        key="reroll_bills",
        label="Bills for re-rolls, on average",
        value=cost,
        unit="gold",
        better="less",
        topic="upkeep",
        is_for_a_season=True,
        income=-cost,
    )
