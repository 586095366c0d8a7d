"""The players of a listing, looked up in the rules."""

from dataclasses import dataclass
from itertools import count

from pbbl.core.limits import NAME_LENGTH
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import plain
from pbbl.rules.races import Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.upgrades.graveyard import ZOMBIE, zombie_as_he_stands
from pbbl.rules.teams import team_imports
from pbbl.rules.teams.injuries import STATS, Injury
from pbbl.rules.teams.market import HIGHEST_NUMBER
from pbbl.rules.teams.player import Improvement, Player, rookie
from pbbl.teams.transfer import spellings
from pbbl.teams.transfer.careers import LEAVE_OUT, career_of, with_listed_stats, without_columns
from pbbl.teams.transfer.listing import Listed, Listing


@dataclass(frozen=True)
class _Recruit:
    """A listed player whose position, skills and injuries have been looked up."""

    listed: Listed
    position: Position
    gains: list[Improvement]
    injuries: list[Injury]

    def has_learned(self, skill: str) -> bool:
        return any(each.skill == skill for each in self.gains)


def players_of(
    listing: Listing, race: Race, questions: ImportQuestions, rules: Rules
) -> list[Player]:
    unwanted = _columns_that_are_not_skills(listing, questions)
    found = (
        _recruit(without_columns(each, unwanted), race, questions, rules)
        for each in listing.players
    )
    recruits = [each for each in found if each]
    kicker = _kicker(listing, recruits, race, questions) if rules.kicking else ""
    numbers = _numbers([each.listed for each in recruits], questions)
    players = []
    for recruit, number in zip(recruits, numbers, strict=True):
        listed = recruit.listed
        player = _player(recruit, number, questions, rules, is_kicker=listed.where == kicker)
        player = with_listed_stats(
            player, listed, questions, rules, are_current=listing.has_current_stats
        )
        is_out = any(each.harm == "miss_next_game" for each in recruit.injuries)
        players.append(player.but(misses_next_game=listed.misses_next_game or is_out))
    return players


def _columns_that_are_not_skills(
    listing: Listing, questions: ImportQuestions
) -> list[dict[str, tuple[str, ...]]]:
    options = {"skills": "Skills that the players have", LEAVE_OUT: "Leave it out"}
    unwanted = []
    for number, column in enumerate(listing.guessed_columns):
        question = f"“{column.heading}” is read as"
        if questions.assume(f"column-{number}", question, "skills", options) == LEAVE_OUT:
            unwanted.append(column.items)
    return unwanted


def _recruit(
    listed: Listed, race: Race, questions: ImportQuestions, rules: Rules
) -> _Recruit | None:
    gains, injuries = career_of(listed, questions, rules.own_skills)
    if any(each.is_death for each in injuries):
        questions.notes.append(f"{listed.where} is no longer with the team, and is left out.")
        return None
    if listed.is_journeyman or "journeyman" in plain(listed.position):
        questions.notes.append(f"{listed.where} is a journeyman. Those are found on match day.")
        return None
    position = _position(listed, race, gains, questions)
    if position is None:
        return None
    recruit = _Recruit(listed=listed, position=position, gains=gains, injuries=injuries)
    if position in race.line and recruit.has_learned("Loner"):
        return _unless_a_journeyman(recruit, questions)
    return recruit


def _unless_a_journeyman(recruit: _Recruit, questions: ImportQuestions) -> _Recruit | None:
    listed = recruit.listed
    question = f"{listed.where}: {_name(listed)} has Loner, as a journeyman does."
    options = {
        "journeyman": "A journeyman: leave him out",
        "hired": "Hired: keep him, without Loner",
    }
    if questions.assume(f"loner-{plain(listed.where)}", question, "journeyman", options) != "hired":
        return None
    gains = [each for each in recruit.gains if each.skill != "Loner"]
    return _Recruit(
        listed=listed, position=recruit.position, gains=gains, injuries=recruit.injuries
    )


def _name(listed: Listed) -> str:
    return listed.name[:NAME_LENGTH] or f"the {listed.position[:40]}"


def _is_a_graveyard_zombie(listed: Listed) -> bool:
    """Whether the file calls him one, and gives the stats that his position is made from."""
    return plain(listed.position) == plain(ZOMBIE) and len(listed.stats) == len(STATS)


def _position(
    listed: Listed, race: Race, gains: list[Improvement], questions: ImportQuestions
) -> Position | None:
    if _is_a_graveyard_zombie(listed):
        return zombie_as_he_stands(listed.stats, gains)
    if position := spellings.position_called(listed.position, race):
        return position
    text = (
        f"{listed.where}: {race.name} teams have no one position called “{listed.position[:40]}”."
    )
    options = {each.key: each.name for each in race.positions} | {LEAVE_OUT: "Leave him out"}
    key = questions.choose(
        f"position-{plain(listed.position)[:40]}", text, options, like=listed.position
    )
    return next((each for each in race.positions if each.key == key), None)


def _kicker(
    listing: Listing, recruits: list[_Recruit], race: Race, questions: ImportQuestions
) -> str:
    """Returns where the Kicker is listed, or "".

    Other tools have no Kicker, only a line player with Kick.
    """
    line = [each for each in recruits if each.position in race.line]
    marked = [each.listed.where for each in line if is_marked_as_kicker(each.listed)]
    options = {"": "Nobody"}
    with_kick = []
    for each in line:
        where = each.listed.where
        options[where] = f"{where}: {_name(each.listed)}"
        if each.has_learned("Kick"):
            options[where] += ", who has Kick"
            with_kick.append(where)
    candidates = marked if listing.marks_its_kicker else marked + with_kick
    likeliest = next(iter(candidates), "")
    return questions.assume("kicker", "Who is the Kicker?", likeliest, options)


def is_marked_as_kicker(listed: Listed) -> bool:
    return "kicker" in plain(listed.position)


def _numbers(players: list[Listed], questions: ImportQuestions) -> list[int]:
    wanted = [each.number for each in players]
    free = (number for number in count(1) if number not in wanted)
    given: list[int] = []
    for listed in players:
        if listed.number and listed.number <= HIGHEST_NUMBER and listed.number not in given:
            given.append(listed.number)
            continue
        given.append(next(free))
        if listed.number:
            questions.notes.append(
                f"{listed.where} cannot wear {listed.number}, so has {given[-1]}."
            )
    return given


def _player(
    recruit: _Recruit, number: int, questions: ImportQuestions, rules: Rules, *, is_kicker: bool
) -> Player:
    listed = recruit.listed
    position = recruit.position
    name = " ".join(listed.name.split()) or f"{position.name} {number}"
    if len(name) > NAME_LENGTH:
        questions.notes.append(f"{listed.where}: his name is cut to {NAME_LENGTH} characters.")
    player = rookie(
        position,
        id=f"arrived-{number}",
        number=number,
        name=name[:NAME_LENGTH],
        is_kicker=is_kicker,
    ).but(spp=listed.spp)
    lasting = [each for each in recruit.injuries if each.is_lasting]
    if _is_a_graveyard_zombie(listed):  # What he has lost is in his starting values.
        player = player.but(injuries=tuple(each.but(was_discarded=True) for each in lasting))
        lasting = []
    return team_imports.with_career(player, recruit.gains, lasting, rules)
