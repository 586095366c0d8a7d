from random import Random

import pytest

from pbbl.rules.book.chapters import chapters
from pbbl.rules.book.links import place_of, rule_of_modifier, rule_of_prompt
from pbbl.rules.book.manual import as_markdown
from pbbl.rules.book.tables import tables
from pbbl.rules.kicking.kick import Modifier
from pbbl.rules.presets import AS_WRITTEN
from pbbl.rules.setting_notes import NOTES
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.tables import Band, Tables
from pbbl.rules.teams.skills import EVERY_SKILL
from tests.support import chance as any_
from tests.support.servers import ROOT
from tests.support.values import MOAT, K, Paper


def paragraphs(rules):
    return {each.key: each for chapter in chapters(rules) for each in chapter.paragraphs}


def test_every_upgrade_and_every_setting_that_names_a_rule_has_its_paragraph():
    rules = Rules(inventions=(MOAT.but(key="moat"),))
    keys = [each.key for chapter in chapters(rules) for each in chapter.paragraphs]
    assert {*rules.catalogue, *(key for note in NOTES.values() for key in note.rules)} <= {
        *keys
    } and len(keys) == len({*keys})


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
    assert tables(rules)["collapse"].rows == (("1+", "6 or less"),)
    assert not {"cards", "kicks"} & paragraphs(rules).keys()


def test_each_paragraph_is_found_in_its_own_chapter():
    for rules in (Rules(), Rules(stadiums=False), Rules(kicking=False, cards=False)):
        for chapter in chapters(rules):
            assert all(
                place_of(each.key, rules).chapter == chapter.key for each in chapter.paragraphs
            )
        missing = paragraphs(Rules()).keys() - paragraphs(rules).keys()
        assert not any(place_of(key, rules) for key in missing)


def test_each_modifier_of_a_kick_has_its_rule():
    assert all(place_of(rule_of_modifier(each), Rules()) for each in Modifier)


def test_each_prompt_of_many_random_matches_has_its_rule():
    chance, explained = Random(1), set()
    for _ in range(40):
        rules = Rules(**any_.any_settings(chance))
        rosters = {"home": any_.any_roster(chance, "h"), "away": any_.any_roster(chance, "a")}
        match = Paper(any_.any_ground(chance), rules, treasury=200 * K, **rosters).answer_the_rest()
        for _ in range(12):
            match.add(any_.any_play(chance, match.state))
        match.add(any_.any_ending(chance))
        prompts = match.answer_the_rest().state.prompts
        for prompt in (*prompts.open, *prompts.answered.values()):
            assert place_of(rule_of_prompt(prompt, rules), rules), prompt
            explained.add(prompt.rule)
    assert len(explained) > 30


def test_it_marks_as_ours_what_the_text_lacks_or_the_league_has_changed():
    assert "fog on a 5" in " ".join(paragraphs(AS_WRITTEN)["weather"].ours)
    assert paragraphs(AS_WRITTEN)["trees"].ours == ()
    changed = AS_WRITTEN.but(prices={"trees": 55 * K}, obstacles_in_end_zones=False)
    assert paragraphs(changed)["trees"].ours == (
        "The text's price is 80k.",
        "Trees and stumps may stand in the end zones: no. By the text's letter: yes.",
    )


def test_the_docs_list_every_rule_as_the_code_has_it():
    page = as_markdown()
    assert (ROOT / "docs/rules.md").read_text("utf-8") == page, "Run ./scripts/write-rules"
    assert all(f"| {skill} |" in page for skill in EVERY_SKILL)
    assert "*Played in:* ." not in page
