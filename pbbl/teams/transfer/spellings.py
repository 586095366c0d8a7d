"""Finding the race, position, skill or injury that some words mean."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice

from pbbl.documents.sheets.tables import plain, synonyms
from pbbl.rules.races import RACES, Position, Race
from pbbl.rules.settings import OwnSkill, Rules
from pbbl.rules.teams.injuries import Injury, injury_for
from pbbl.rules.teams.player import Improvement
from pbbl.rules.teams.skills import skill_called
from pbbl.teams.transfer.other_names import OTHER_NAMES

LATER_EDITION = "That is a later edition's roster, and this site plays Living Rulebook 6."

_WORDS = {
    **dict.fromkeys(["elves", "elven", "elfs"], "elf"),
    **dict.fromkeys(["dwarves", "dwarven"], "dwarf"),
    **{"mummies": "mummy", "werewolves": "werewolf", "yeti": "yhetee", "sauri": "saurus"},
    **{"linewoman": "lineman", "linewomen": "lineman", "line": "lineman", "lino": "lineman"},
}
_SKILLS = {plain(name): skill for skill, names in OTHER_NAMES.skills.items() for name in names}
_MOST_WORDS = 24
_MOST_SPLITS = 8
_STAT = "(ma|st|ag|av)"
_INJURIES = {
    plain(each.name): each
    for d68 in range(41, 59)
    if 0 < d68 % 10 < 9
    for each in [injury_for(d68)]
}
_HARMS = synonyms(
    niggling="NI, N, NIs, Niggle, Niggles, Niggling, Nigglings, Niggling injury,Niggling injuries",
    miss_next_game="M, MNG, Miss next game, Misses next game, Injured",
    badly_hurt="BH, Badly hurt",
    dead="Dead, Retired, Killed, RIP, Fired, Sold",
)


def words_of(text: str) -> list[str]:
    """Returns the words of a text, each plain and in the singular."""
    words = (plain(word) for word in re.split(r"[\s\-_()/]+", text))
    named = (_WORDS.get(word, word) for word in words if word)
    return [re.sub(r"(?<![uo])s$", "", re.sub("men$", "man", word)) for word in named]


def _joined(text: str) -> str:
    return "".join(words_of(text))


_RACES = {
    _joined(name): race
    for race in RACES.values()
    for name in (race.name, *OTHER_NAMES.races[race.key].names)
}


def race_called(text: str, rules: Rules) -> Race | None:
    """Returns the league's race of that name, or else the one that other tools call so."""
    races = rules.races
    if own := [race for race in rules.own_races if race.name.casefold() == text.casefold()]:
        return own[0]
    called = "".join(word for word in words_of(text) if word != "team")
    by_name = _RACES | {_joined(race.name): race for race in rules.own_races}
    return races[by_name[called].key] if called and called in by_name else None


@lru_cache(maxsize=256)
def _positions_by_name(race: Race) -> dict[str, Position]:
    others = OTHER_NAMES.races[race.key].positions if race.key in OTHER_NAMES.races else {}
    return {
        _joined(name): position
        for position in race.positions
        for name in (position.name, *others.get(position.key, ()))
    }


def position_called(text: str, race: Race) -> Position | None:
    """Returns the race's position that the words name, or None unless exactly one fits."""
    if exact := [each for each in race.positions if each.name == text]:
        return exact[0]
    words = [word for word in words_of(text) if word not in ("kicker", "journeyman")]
    if not words:  # A bare "Kicker" is a line player.
        return race.line[0] if words_of(text) and len(race.line) == 1 else None
    of_the_race = set(words_of(race.name))
    own = [word for word in words if word not in of_the_race]
    # FUMBBL's ids put the noun first, as in norse.troll.snow.
    for spelling in (words, own, words[::-1], _after_the_race(words, race)):
        if position := _positions_by_name(race).get("".join(spelling)):
            return position
    names = [(position, set(words_of(position.name))) for position in race.positions]
    extra = of_the_race | {"lineman", "runner", "blocker"}
    shortened = [position for position, name in names if own and set(own) <= name]
    lengthened = [position for position, name in names if name <= set(words) <= name | extra]
    fitting = shortened or lengthened
    return fitting[0] if len(fitting) == 1 else None


def _after_the_race(words: list[str], race: Race) -> list[str]:
    """What follows another of the race's names, as in "Elven Union Catcher"."""
    for size in (3, 2, 1):
        named = _RACES.get("".join(words[:size]))
        if named and named.key == race.key:
            return words[size:]
    return []


def names_a_position(text: str) -> bool:
    return (
        bool(text)
        and len(text) < 60
        and any(position_called(text, race) for race in RACES.values())
    )


def gains_called(text: str, own_skills: Sequence[OwnSkill] = ()) -> list[Improvement]:
    """Returns the skill, or the one or two steps in a stat, that a text names, or else []."""
    bare = re.sub(r"\((gift|doubles?|d|normal|n)\)|\*", "", text, flags=re.I)
    is_gift = "(gift)" in text.lower()
    compact = "".join(bare.lower().split())
    if step := re.fullmatch(rf"\+([12]?){_STAT}|{_STAT}\+([12]?)", compact):
        gain = Improvement(stat=step[2] or step[3], is_gift=is_gift)  # type: ignore[arg-type]
        return [gain] * int(step[1] or step[4] or 1)
    skill = skill_called(bare, own_skills) or _SKILLS.get(plain(bare))
    return [Improvement(skill, is_gift=is_gift)] if skill else []


def is_a_later_skill(text: str) -> bool:
    return plain(text) in map(plain, OTHER_NAMES.later_skills)


def injuries_called(text: str) -> list[Injury]:
    """Returns the injuries that a text names.

    It reads "Smashed Hip (-1 MA)", "-AV", "Niggling (MNG)", "Broken Neck", "2 Ni" and "NI x2".
    """
    if gains_called(text):
        return []
    if injuries := _counted_injuries(text):
        return injuries
    name, _, effect = text.rstrip(")").partition("(")
    named = _counted_injuries(name)
    harms = {each.harm for each in named}
    return named + [each for each in _counted_injuries(effect) if each.harm not in harms]


def _counted_injuries(text: str) -> list[Injury]:
    if injuries := _injuries(text):
        return injuries
    before = re.fullmatch(r"(?P<count>[1-9]) ?[x×*]? ?(?P<name>.+)", text.strip(), re.I)
    after = re.fullmatch(r"(?P<name>.+?) ?\(?[x×*]? ?(?P<count>[1-9])\)?", text.strip(), re.I)
    counted = before or after
    return _injuries(counted["name"]) * int(counted["count"]) if counted else []


def _injuries(text: str) -> list[Injury]:
    if known := _INJURIES.get(plain(text)):
        return [known]
    compact = re.sub("[−–]", "-", "".join(text.lower().split()))
    if loss := re.fullmatch(rf"-([12]?){_STAT}|{_STAT}-([12]?)", compact):
        return [Injury(loss[2] or loss[3])] * int(loss[1] or loss[4] or 1)
    harm = _HARMS.get(plain(compact))
    return [Injury(harm)] if harm else []


def is_a_gain_or_injury(text: str) -> bool:
    return bool(gains_called(text) or injuries_called(text))


def ways_to_split(text: str) -> list[list[str]]:
    """Each way to read words with no commas, as in "Pass Block Guard", longest names first."""
    words = tuple(word for word in text.split() if word.lower() not in ("and", "&", "+"))
    if len(words) > _MOST_WORDS:
        return []

    @cache
    def ways(rest: tuple[str, ...]) -> list[list[str]]:
        if not rest:
            return [[]]
        found = ([*names, *way] for names, size in _openings(rest) for way in ways(rest[size:]))
        return list(islice(found, _MOST_SPLITS))

    return [way for way in ways(words) if way]


def _openings(words: tuple[str, ...]) -> Iterator[tuple[list[str], int]]:
    """The gains or injuries that the first few words could name, and how many words that takes."""
    for size in range(min(len(words), 3), 0, -1):
        text = " ".join(words[:size])
        gains = gains_called(text)
        # A skill's name has no figure in it: that belongs to what follows, as in "Block 2 NI".
        if gains and gains[0].skill and re.search(r"\d", text):
            continue
        if meant := gains or injuries_called(text):
            yield [str(each) for each in meant], size
