import pytest

from pbbl.rules.dice import Roll
from pbbl.rules.races import RACES
from pbbl.rules.settings import Rules
from pbbl.rules.teams.effects import Healed, Improved, Injured, fold
from pbbl.rules.teams.improvements import choices
from pbbl.rules.teams.injuries import Injury
from pbbl.rules.teams.player import Improvement
from pbbl.rules.teams.skills import reminder, skills_by_category
from tests.support.values import RULES, K, roster_of


def player(race="human", position="lineman", *effects):
    return fold(roster_of(race, {position: 1}), effects).player("p1")


def offered(who, *faces, rules=RULES):
    groups = choices(who, Roll(sum(faces), faces), rules).values()
    return {str(each): (who.value + each.price) // K for group in groups for each in group}


def test_league_case_12_what_a_roll_offers_and_what_it_is_worth():
    double, plain = offered(player(), 5, 5), offered(player(), 4, 6)
    assert [double[each] for each in ("+1 MA", "+1 AV", "Guard", "Block")] == [80, 80, 80, 70]
    assert {"+1 MA", "+1 AV", "Block"} <= plain.keys()
    assert not {"Guard", "Dodge", "+1 AG", "+1 ST"} & plain.keys()


def test_eleven_is_agility_and_twelve_is_strength():
    assert (offered(player(), 5, 6)["+1 AG"], offered(player(), 6, 6)["+1 ST"]) == (90, 100)


def test_league_case_11_the_limits_hold_at_each_step():
    faster = Improved("p1", Improvement(stat="ma"))
    assert "+1 MA" not in offered(player("human", "catcher", faster, faster), 4, 6)
    slowed = player("human", "catcher", faster, faster, Injured("p1", Injury("ma")))
    assert "+1 MA" in offered(slowed, 4, 6)
    assert faster.change(slowed).ma == 10
    assert player("human", "lineman", *[Injured("p1", Injury("av"))] * 3).av == 6


def test_no_stat_passes_ten():
    assert "+1 AV" not in offered(player("halfling", "treeman"), 4, 6)


def test_healing_an_injury_that_was_discarded_gives_nothing_back():
    thrice = [Injured("p1", Injury("av"))] * 3
    assert [
        player("human", "lineman", *thrice, *[Healed("p1", "av")] * n).av for n in range(5)
    ] == [6, 6, 7, 8, 8]


def test_no_skill_twice_nothing_extraordinary_and_never_frenzy_with_grab():
    slayer = offered(player("dwarf", "troll-slayer"), 1, 1)
    assert (
        "Guard" in slayer
        and not {"Block", "Frenzy", "Grab", "Regeneration", "Claws"} & slayer.keys()
    )


@pytest.mark.parametrize(
    ("is_kicker", "faces", "rules", "price"),
    [
        (True, (1, 2), RULES, 90),
        (False, (1, 2), RULES, None),
        (False, (2, 2), RULES, 80),
        (False, (2, 2), Rules(kicking_skills="kickers"), None),
        (True, (2, 2), Rules(kicking=False), None),
    ],
)
def test_who_reaches_the_kicking_skills(is_kicker, faces, rules, price):
    assert offered(player().but(is_kicker=is_kicker), *faces, rules=rules).get("Hook Kick") == price


def test_kick_is_a_general_skill_only_without_the_kicking_rules():
    assert "Kick" not in offered(player(), 1, 2)
    assert "Kick" in offered(player(), 1, 2, rules=Rules(kicking=False))


@pytest.mark.parametrize(
    ("spp", "due", "rank"),
    [(5, 0, "Rookie"), (6, 1, "Experienced"), (31, 3, "Emerging Star"), (176, 6, "Legend")],
)
def test_improvements_fall_due_with_points(spp, due, rank):
    assert (player().but(spp=spp).improvements_due, player().but(spp=spp).rank) == (due, rank)


def test_every_skill_has_a_reminder():
    learnable = {skill for group in skills_by_category(RULES).values() for skill in group}
    starting = {
        skill for race in RACES.values() for each in race.positions for skill in each.skills
    }
    assert [skill for skill in learnable | starting if not reminder(skill, RULES)] == []
