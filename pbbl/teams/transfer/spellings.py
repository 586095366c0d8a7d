"""The other names that people and tools have for races, positions, skills and injuries."""

import re

from pbbl.leagues.sheets.tables import plain, synonyms
from pbbl.rules.races import RACES, Position, Race
from pbbl.rules.teams.injuries import Injury, injury_for
from pbbl.rules.teams.player import Improvement
from pbbl.rules.teams.skills import skill_called

LATER_EDITION = "That is a later edition's roster, and this site plays Living Rulebook 6."

_WORDS = {
    **dict.fromkeys(["elves", "elven", "elfs"], "elf"),
    **dict.fromkeys(["dwarves", "dwarven"], "dwarf"),
    **{"mummies": "mummy", "werewolves": "werewolf", "yeti": "yhetee", "sauri": "saurus"},
    **{"linewoman": "lineman", "linewomen": "lineman", "line": "lineman", "lino": "lineman"},
}
_RACES = synonyms(
    khemri="Tomb King",
    chaos="Chaos Chosen",
    elf="Pro Elf, Elf Union",
    necromantic="Necro, Necromantic Horror",
    undead="Shambling Undead",
    underworld="Underworld Denizen",
    nurgle="Nurgle's Rotter",
    **{"chaos-pact": "Chaos Renegade, Pact"},
)
_POSITIONS = {
    "anointed thrower": "thro ra",
    "anointed blitzer": "blitz ra",
    "bomma": "bombardier",
    "ulfwerener": "norse werewolf",
    "berserker": "blitzer",
    "snow troll": "yhetee",
    "chosen blocker": "chaos warrior",
    "bloater": "nurgle warrior",
    "rotspawn": "beast of nurgle",
    "longbeard": "blocker",
    "death roller": "deathroller",
    "war dancer": "wardancer",
}
_SKILLS = {
    "claw": "Claws",
    "clawclaws": "Claws",
    "regenerate": "Regeneration",
    "ttm": "Throw Team-Mate",
}
_STAT = "(ma|st|ag|av)"
_INJURIES = {
    plain(each.name): each
    for d68 in range(41, 59)
    if 0 < d68 % 10 < 9
    for each in [injury_for(d68)]
}
_HARMS = synonyms(
    niggling="NI, N, Niggle, Niggling, Niggling injury",
    miss_next_game="M, MNG, Miss next game, Misses next game, Injured",
    badly_hurt="BH, Badly hurt",
    dead="Dead, Retired, Killed, RIP, Fired, Sold",
)


def words_of(text: str) -> list[str]:
    """Each in the singular."""
    words = (plain(word) for word in re.split(r"[\s\-_()/]+", text))
    named = (_WORDS.get(word, word) for word in words if word)
    return [re.sub(r"(?<![uo])s$", "", re.sub("men$", "man", word)) for word in named]


def race_called(text: str) -> Race | None:
    wanted = "".join(word for word in words_of(text) if word != "team")
    by_name = {"".join(words_of(race.name)): key for key, race in RACES.items()}
    return RACES.get(by_name.get(wanted) or _RACES.get(wanted) or _RACES.get(plain(text)[:-1], ""))


def position_called(text: str, race: Race) -> Position | None:
    """Only where one alone fits."""
    words = [word for word in words_of(text) if word not in ("kicker", "journeyman")]
    if not words:  # A bare "Kicker" is a line player.
        return race.line[0] if words_of(text) and len(race.line) == 1 else None
    of_the_race = set(words_of(race.name))
    own = " ".join(word for word in words if word not in of_the_race)
    words = _POSITIONS.get(own, " ".join(words)).split()
    names = [(position, words_of(position.name)) for position in race.positions]
    telling = set(words) - of_the_race
    extra = of_the_race | {"lineman", "runner", "blocker"}
    for fitting in (
        [p for p, name in names if "".join(name) in ("".join(words), own.replace(" ", ""))],
        [p for p, name in names if telling and telling <= set(name)],
        [p for p, name in names if set(name) <= set(words) <= set(name) | extra],
    ):
        if fitting:
            return fitting[0] if len(fitting) == 1 else None
    return None


def names_a_position(text: str) -> bool:
    return (
        bool(text)
        and len(text) < 60
        and any(position_called(text, race) for race in RACES.values())
    )


def gains_called(text: str) -> list[Improvement]:
    """A skill, or one or two steps in a stat. Nothing if it is neither."""
    bare = re.sub(r"\((gift|doubles?|d|normal|n)\)|\*", "", text, flags=re.I)
    is_gift, compact = "(gift)" in text.lower(), "".join(bare.lower().split())
    if step := re.fullmatch(rf"\+([12]?){_STAT}|{_STAT}\+([12]?)", compact):
        gain = Improvement(stat=step[2] or step[3], is_gift=is_gift)  # type: ignore[arg-type]
        return [gain] * int(step[1] or step[4] or 1)
    skill = skill_called(bare) or _SKILLS.get(plain(bare))
    return [Improvement(skill, is_gift=is_gift)] if skill else []


def injuries_called(text: str) -> list[Injury]:
    """As in "Smashed Hip (-1 MA)", "-AV", "Niggling (MNG)" or "Broken Neck"."""
    if gains_called(text):
        return []
    name, _, effect = text.rstrip(")").partition("(")
    named = _injuries(name)
    return named + [each for each in _injuries(effect) if each.harm not in (n.harm for n in named)]


def _injuries(text: str) -> list[Injury]:
    if known := _INJURIES.get(plain(text)):
        return [known]
    compact = re.sub("[−–]", "-", "".join(text.lower().split()))
    if loss := re.fullmatch(rf"-([12]?){_STAT}|{_STAT}-([12]?)", compact):
        return [Injury(loss[2] or loss[3])] * int(loss[1] or loss[4] or 1)
    harm = _HARMS.get(plain(compact))
    return [Injury(harm)] if harm else []
