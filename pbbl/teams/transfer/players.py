"""The players of a listing, looked up in the rules."""

import re
from itertools import count

from pbbl.leagues.models import NAME_LENGTH
from pbbl.leagues.sheets.grids import Unreadable
from pbbl.leagues.sheets.previews import Interview
from pbbl.leagues.sheets.tables import plain
from pbbl.rules.races import Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.graveyard import ZOMBIE, zombie_as_he_stands
from pbbl.rules.teams import arrivals
from pbbl.rules.teams.injuries import HARMS, STATS, Injury
from pbbl.rules.teams.market import HIGHEST_NUMBER
from pbbl.rules.teams.player import Improvement, Player, rookie
from pbbl.rules.teams.skills import EVERY_SKILL
from pbbl.teams.transfer import spellings
from pbbl.teams.transfer.listing import Listed, Listing

MOST_ITEMS = 40
_LEAVE_OUT = "leave-out"


def players_of(listing: Listing, race: Race, interview: Interview, rules: Rules) -> list[Player]:
    staying = []
    for listed in listing.players:
        gains, injuries = _career(listed, interview)
        position = _position(listed, race, gains, interview)
        is_loner = position in race.line and any(each.skill == "Loner" for each in gains)
        if any(each.is_death for each in injuries):
            interview.notes.append(f"{listed.where} is no longer with the team, and is left out.")
        elif listed.is_journeyman or is_loner or "journeyman" in plain(listed.position):
            interview.notes.append(f"{listed.where} is a journeyman. Those are found on match day.")
        elif position:
            staying.append((listed, position, gains, injuries))
    kicker = _kicker([(each[0], each[1]) for each in staying], race, interview, rules)
    numbers = _numbers([each[0] for each in staying], interview)
    return [
        _player(
            *each,
            number=number,
            is_kicker=each[0].where == kicker,
            interview=interview,
            rules=rules,
        )
        for each, number in zip(staying, numbers, strict=True)
    ]


def _position(
    listed: Listed, race: Race, gains: list[Improvement], interview: Interview
) -> Position | None:
    if plain(listed.position) == plain(ZOMBIE) and len(listed.stats) == len(STATS):
        return zombie_as_he_stands(listed.stats, gains)
    if position := spellings.position_called(listed.position, race):
        return position
    text = (
        f"{listed.where}: {race.name} teams have no one position called “{listed.position[:40]}”."
    )
    options = {each.key: each.name for each in race.positions} | {_LEAVE_OUT: "Leave him out"}
    key = interview.choose(
        f"position-{plain(listed.position)[:40]}", text, options, listed.position
    )
    return next((each for each in race.positions if each.key == key), None)


def _career(listed: Listed, interview: Interview) -> tuple[list[Improvement], list[Injury]]:
    """Skills and injuries are often written in each other's column."""
    gains: list[Improvement] = []
    injuries: list[Injury] = []
    if len(listed.skills) + len(listed.injuries) > MOST_ITEMS:
        raise Unreadable(f"{listed.where} has more than {MOST_ITEMS} skills and injuries.")
    for text in (*listed.skills, *listed.injuries):
        if re.search(r"\((\d\+|\+\d)\)", text):
            raise Unreadable(f"{listed.where} has “{text[:40]}”. {spellings.LATER_EDITION}")
        if not (spellings.injuries_called(text) or spellings.gains_called(text)):
            text = _asked(listed, text, interview)
        injuries += (hurts := spellings.injuries_called(text))
        gains += [] if hurts else spellings.gains_called(text)
    return gains, injuries


def _asked(listed: Listed, text: str, interview: Interview) -> str:
    is_skill = text in listed.skills
    harms = [harm.label for harm in HARMS.values()]
    names = [*EVERY_SKILL, *(f"+1 {stat.upper()}" for stat in STATS)] if is_skill else harms
    question = (
        f"{listed.where}: there is no {'skill' if is_skill else 'injury'} called “{text[:40]}”."
    )
    options = {name: name for name in names} | {_LEAVE_OUT: "Leave it out"}
    return interview.choose(
        f"{'skill' if is_skill else 'injury'}-{plain(text)[:40]}", question, options, text
    )


def _kicker(
    players: list[tuple[Listed, Position]], race: Race, interview: Interview, rules: Rules
) -> str:
    if not rules.kicking:
        return ""
    line = [listed for listed, position in players if position in race.line]
    marked = next((each.where for each in line if is_marked_as_kicker(each)), "")
    options = {"": "Nobody"} | {each.where: each.name[:NAME_LENGTH] or each.where for each in line}
    return interview.assume("kicker", "Who is the Kicker?", marked, options)


def is_marked_as_kicker(listed: Listed) -> bool:
    return "kicker" in plain(listed.position)


def _numbers(players: list[Listed], interview: Interview) -> list[int]:
    wanted = [each.number for each in players]
    free = (number for number in count(1) if number not in wanted)
    given: list[int] = []
    for listed in players:
        if listed.number and listed.number <= HIGHEST_NUMBER and listed.number not in given:
            given.append(listed.number)
            continue
        given.append(next(free))
        if listed.number:
            interview.notes.append(
                f"{listed.where} cannot wear {listed.number}, so has {given[-1]}."
            )
    return given


def _player(
    listed: Listed,
    position: Position,
    gains: list[Improvement],
    injuries: list[Injury],
    *,
    number: int,
    is_kicker: bool,
    interview: Interview,
    rules: Rules,
) -> Player:
    name = " ".join(listed.name.split()) or f"{position.name} {number}"
    if len(name) > NAME_LENGTH:
        interview.notes.append(f"{listed.where}: his name is cut to {NAME_LENGTH} characters.")
    new = rookie(
        position,
        id=f"arrived-{number}",
        number=number,
        name=name[:NAME_LENGTH],
        is_kicker=is_kicker,
    )
    new, lasting = new.but(spp=listed.spp), [each for each in injuries if each.is_lasting]
    if position.name == ZOMBIE:  # What he has lost is in his starting values.
        scars = tuple(each.but(was_discarded=True) for each in lasting)
        new, lasting = new.but(injuries=scars), []
    player = arrivals.with_career(new, gains, lasting, rules)
    gained, lost = arrivals.unexplained(player, listed.stats)
    if gained or lost:
        player = arrivals.with_career(player, gained, lost, rules)
        found = ", ".join(map(str, [*gained, *lost]))
        interview.notes.append(f"{listed.where}: going by his stats, {name} has {found}.")
    for stat, value in listed.stats.items():
        if getattr(player, stat) != value:
            raise Unreadable(f"{listed.where}: no {position.name} can have {stat.upper()} {value}.")
    is_out = any(each.harm == "miss_next_game" for each in injuries)
    return player.but(misses_next_game=listed.misses_next_game or is_out)
