import pytest

from pbbl.rules import book
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.tables import Band, Tables
from tests.support.values import MOAT, K


def paragraphs(rules):
    return {each.key: each for chapter in book.chapters(rules) for each in chapter.paragraphs}


def test_every_upgrade_and_every_link_from_a_prompt_has_its_paragraph():
    rules = Rules(inventions=(MOAT.but(key="moat"),))
    keys = [each.key for chapter in book.chapters(rules) for each in chapter.paragraphs]
    assert {*rules.catalogue, *book.PARAGRAPH_FOR.values()} <= {*keys} and len(keys) == len({*keys})


@pytest.mark.parametrize(
    ("settings", "key", "words"),
    [
        ({"fans": "classic", "seat_income": 20 * K}, "gate", "earns 20k for each full 10,000"),
        ({"collapse_after_field_goals": True}, "collapse", "every touchdown or field goal"),
        ({"prices": {"trees": 55 * K}}, "trees", "55k"),
        ({"stadium_argue_bonus": 3}, "stadium", "adds 3 to argue"),
        ({"upkeep": "flat"}, "upkeep", "10% of its list price a season"),
        ({"field_goal_points": 2}, "kicks", "worth 2 points"),
        ({"fumble": "natural"}, "kick-roll", "fumbled on a natural 2."),
        ({"tables": Tables(bites_at=9)}, "pitch", "bites at 9"),
        ({"graveyard": "inflicted"}, "graveyard", "inflicted the most"),
    ],
)
def test_it_follows_the_leagues_settings(settings, key, words):
    assert words in str(paragraphs(Rules(**settings))[key])
    assert words not in str(paragraphs(Rules())[key])


def test_it_has_the_leagues_tables_and_leaves_out_what_is_off():
    rules = Rules(cards=False, kicking=False, tables=Tables(collapse=(Band(1, None, 6),)))
    assert book.tables(rules)["collapse"].rows == (("1+", "6 or less"),)
    assert not {"cards", "kicks"} & paragraphs(rules).keys()
