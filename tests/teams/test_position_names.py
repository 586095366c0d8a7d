"""The names that other tools give to races and positions."""

import pytest

from pbbl.rules.races import RACES
from pbbl.rules.settings import Rules
from pbbl.teams.transfer.other_names import OTHER_NAMES
from pbbl.teams.transfer.spellings import position_called, race_called
from pbbl.teams.transfer.understanding import listing_in

# Each in the order of our own positions.
FUMBBL_IDS = {
    "amazon": "linewoman thrower catcher blitzer",
    "chaos": "beastman warrior minotaur",
    "chaosdwarf": "hobgoblin blocker bullcentaur minotaur",
    "chaospact": "marauder goblin.renegade skaven.renegade darkelf.renegade troll.chaos ogre.chaos "
    "minotaur",
    "darkelf": "lineman runner assassin blitzer witchelf",
    "dwarf": "blocker runner blitzer trollslayer deathroller",
    "goblin": "goblin bombardier looney pogoer fanatic troll",
    "highelf": "lineman thrower catcher blitzer",
    "human": "lineman catcher thrower blitzer ogre",
    "lizardman": "skink saurus kroxigor",
    "necromantic": "zombie ghoul wight fleshgolem werewolf",
    "norse": "lineman thrower runner berserker ulfwerener troll.snow",
    "nurgle": "rotter pestigor warrior beast",
    "orc": "lineman goblin thrower blackorc blitzer troll",
    "skaven": "lineman thrower gutterrunner blitzer ratogre",
    "underworld": "goblin skaven.lineman skaven.thrower skaven.blitzer troll.warpstone",
}
LATER_NAMES = {
    "Amazons": "Tribal Linewomen, Eagle Warrior Thrower, Piranha Warrior Catcher, "
    "Koka Kalim Blitzer",
    "Chaos Chosen": "Beastman Runner, Chosen Blocker, Minotaur",
    "Chaos Dwarves": "Hobgoblin Lineman, Chaos Dwarf, Bull Centaur Blitzer, Enslaved Minotaur",
    "Chaos Renegades": "Renegade Human Lineman, Renegade Goblin, Renegade Skaven, "
    "Renegade Dark Elf, Renegade Troll, Renegade Ogre, Renegade Minotaur",
    "Dark Elves": "Dark Elf Lineman, Dark Elf Runner, Dark Elf Assassin, Blitzer, Witch Elves",
    "Dwarves": "Dwarf Blocker Lineman, Dwarf Runner, Dwarf Blitzer, Slayer, Death Roller",
    "Elven Union": "Elven Union Lineman, Elf Thrower, Catcher, Elven Union Blitzer",
    "Goblins": "Goblin Lineman, Bomma, Loony, Pogoer, Fanatic, Trained Troll",
    "Halflings": "Halfling Hopeful, Altern Forest Treeman",
    "High Elves": "High Elf Lineman, Phoenix Warrior, Lion Warrior, Dragon Warrior",
    "Humans": "Human Lineman, Human Catcher, Human Thrower, Human Blitzer, Ogre",
    "Khemri Tomb Kings": "Skeleton Lineman, Anointed Thrower, Anointed Blitzer, Tomb Guardian",
    "Lizardmen": "Skink Runner, Saurus Blocker, Kroxigor",
    "Necromantic Horror": "Zombie Lineman, Ghoul Runner, Wight Blitzer, Flesh Golem, Werewolf",
    "Norse": "Norse Lineman, Thrower, Norse Runner, Norse Berserker, Ulfwerenar, Snow Troll",
    "Nurgle's Rotters": "Rotter Lineman, Pestigor, Bloater, Rotspawn",
    "Ogres": "Runt, Ogre Blocker",
    "Orcs": "Orc Lineman, Goblin, Orc Thrower, Black Orc, Orc Blitzer, Untrained Troll",
    "Skaven": "Skaven Clanrat Lineman, Thrower, Gutter Runner, Stormvermin, Rat Ogre",
    "Slann": "Slann Lineman, Slann Catcher, Slann Blitzer, Kroxigor",
    "Shambling Undead": "Skeleton Lineman, Zombie Lineman, Ghoul Runner, Wight Blitzer, Mummies",
    "Underworld Denizens": "Underworld Goblin Lineman, Skaven Clanrat, Thrower, "
    "Underworld Skaven Blitzer, Underworld Troll",
    "Vampires": "Thrall Lineman, Vampire Blitzer",
    "Wood Elves": "Wood Elf Lineman, Catcher, Thrower, War Dancer, Loren Forest Treeman",
}


@pytest.mark.parametrize("roster", FUMBBL_IDS)
def test_fumbbls_ids(roster):
    players = "".join(
        f"<player><positionId>{roster}.{each}</positionId></player>"
        for each in FUMBBL_IDS[roster].split()
    )
    listing = listing_in(f"<team><rosterId>{roster}.lrb6</rosterId>{players}</team>".encode())
    race = race_called(listing.facts["race"], Rules())
    assert tuple(position_called(each.position, race) for each in listing.players) == race.positions


@pytest.mark.parametrize("name", LATER_NAMES)
def test_later_names(name):
    race = race_called(name, Rules())
    found = [position_called(each, race) for each in LATER_NAMES[name].split(", ")]
    assert tuple(found) == race.positions


def test_every_race_is_covered():
    assert (
        {race_called(name, Rules()).key for name in LATER_NAMES}
        == set(OTHER_NAMES.races)
        == set(RACES)
    )
    assert len({each.fumbbl_id for each in OTHER_NAMES.races.values()}) == 24


@pytest.mark.parametrize("key", RACES)
def test_every_other_name_leads_to_its_own_position(key):
    for position, names in OTHER_NAMES.races[key].positions.items():
        assert {position_called(name, RACES[key]).key for name in names} == {position}


@pytest.mark.parametrize(
    ("race", "name"),
    [
        ("goblin", "Doom Diver"),
        ("goblin", "'Ooligan"),
        ("halfling", "Halfling Hefty"),
        ("halfling", "Halfling Catcher"),
        ("chaos-pact", "Orc Renegade"),
        ("chaos-pact", "Renegade"),
        ("ogre", "Ogre Runt Punter"),
        ("underworld", "Skaven"),
    ],
)
def test_a_position_that_we_lack_or_that_could_be_two_is_not_guessed(race, name):
    assert position_called(name, RACES[race]) is None
