"""Reading and writing rule packs, and the commands that do."""

import json
import re
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command

from pbbl.rules.book.chapters import chapters
from pbbl.rules.house.catalogue_checks import InUse
from pbbl.rules.house.changes import changes
from pbbl.rules.house.packs.decoding import BadPack
from pbbl.rules.house.packs.reading import founded_from, with_pack
from pbbl.rules.house.packs.writing import pack_of
from pbbl.rules.settings import Rules
from tests.support.own_rules import MILLERS, PIE_STALL, one_a_line

# The format's own example, which has one of every table.
DOCUMENTED = "\n".join(
    re.findall(
        r"```toml\n(.*?)```", (Path(__file__).parents[2] / "docs/packs.md").read_text(), re.S
    )
)
RULE = '[[rule]]; when = "after"; who = "both"; '


def run(*arguments):
    printed = StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


def test_the_documented_pack_comes_back_unchanged_and_adding_it_twice_changes_nothing():
    rules = founded_from(DOCUMENTED)
    written = pack_of(rules, "Any")
    assert founded_from(written) == rules
    assert with_pack(rules, written, InUse()) == rules == with_pack(rules, DOCUMENTED, InUse())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2", "in format 2"),
        ("", "empty"),
        ("name = “Ours”", "quotes are curly"),
        ("[settings]; starting_gould = 1", "settings: there is no key “starting_gould”"),
        (
            "[settings]; starting_gold = 1",
            "settings, starting_gold: expected a whole number >= 600000",
        ),
        ("[settings.tables]; fog = 1", "settings, tables: there is no key “fog”"),
        ('[settings]; tie_breaks = ["luck"]', "no tie-break “luck”"),
        (
            MILLERS.replace("ag = 2", "agility = 2"),
            "race 1, positions 1: there is no key “agility”",
        ),
        (MILLERS.replace("40_000", "40"), "Race “Millers”: Hand: Its price is from 1k"),
        (MILLERS.replace('["Hand"]', '["Foot"]'), "line position “Foot” is not among"),
        (MILLERS + MILLERS, "race 2: it has the key or the name of race 1"),
        ('[[ban]]; star = "Nobody"', "ban 1: this league has no star “Nobody”"),
        ('[[rule]]; when = "after"; then = [{ gold = 1 }]', "rule 1: it needs the key “who”"),
        (RULE + "then = [{ gould = 1 }]", "rule 1, then 1: there is no key “gould”"),
        (RULE + "then = [{ gold = 1, points = 1 }]", "one effect, and this has gold and points"),
        (RULE + "then = [{ rerolls = 1 }]", "an effect cannot be “rerolls”"),
        (RULE + 'roll = "D6"; then = [{ on = [5, 7], gold = 1 }]', "5–7 is off the dice"),
        (RULE + 'then = [{ gold = 1, times = "roll" }]', "the rule has none"),
        (RULE + 'then = [{ say = "a\\u0000" }]', "control character"),
        (
            RULE.replace("after", "before") + 'if.result = "win"; then = [{ gold = 1 }]',
            "not known at “before”",
        ),
        (RULE.replace("both", "owner") + "then = [{ gold = 1 }]", "who cannot be “owner”"),
        (RULE + "then = [" + "{ gold = 1 }," * 13 + "]", "from 1 to 12 things"),
        ((RULE + "then = [{ gold = 1 }]; ") * 201, "may have 200"),
        ("a = " + "[" * 5_000, "nested too deeply"),
        ("a" + ".a" * 200 + " = 1", "more than 100 dots"),
        ("#" * 1_100_000, "1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_pack_gets_the_place_and_the_cause(text, message):
    with pytest.raises(BadPack, match=re.escape(message)):
        founded_from(one_a_line(text))


def test_what_players_have_cannot_be_dropped():
    rules = founded_from(MILLERS)
    in_use = InUse(races=frozenset({"millers"}), positions=frozenset({("millers", "hand")}))
    with pytest.raises(BadPack, match="Hand has players"):
        with_pack(rules, MILLERS.replace("Hand", "Foot"), in_use)


def test_a_mangled_pack_is_read_or_refused_and_never_crashes():
    chance = Random(1)
    lines = DOCUMENTED.splitlines()
    values = [
        "0",
        "-1",
        "1e9",
        "9" * 30,
        "true",
        '""',
        '"x"',
        '"\\u0000"',
        "[]",
        "[[]]",
        "{}",
        '["x"]',
        "2027-01-01",
    ]
    values += re.findall(r'"\w+"', DOCUMENTED)
    read = 0
    for _ in range(1_500):
        mangled = list(lines)
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(mangled))
            pieces = list(re.finditer(r'"[^"]*"|-?[0-9_]+\b|true|false', mangled[at]))
            if pieces and chance.random() < 0.8:
                piece = chance.choice(pieces)
                line = mangled[at]
                mangled[at] = line[: piece.start()] + chance.choice(values) + line[piece.end() :]
            else:
                del mangled[at]
        try:
            rules = founded_from("\n".join(mangled))
        except BadPack:
            continue
        read += 1
        if read % 5 == 0:
            assert changes(Rules(), rules) and chapters(rules)
            assert pack_of(founded_from(pack_of(rules, "x")), "x") == pack_of(rules, "x")
    assert 100 < read < 1_400


def test_check_rules_and_check_roster_need_no_database(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text(PIE_STALL + MILLERS, encoding="utf-8-sig", newline="\r\n")
    assert json.loads(run("check_rules", pack)) == {
        "races": ["Millers"],
        "upgrades": ["Pie Stall"],
        "rules": ["After a match, the owner rolls a D3 and gains 10k for each pip."],
    }
    sheet = tmp_path / "roster.csv"
    sheet.write_text(
        "Race,Millers\nNo,Name,Position\n" + "".join(f"{n},P{n},Hand\n" for n in range(1, 12))
    )
    assert json.loads(run("check_roster", sheet, "--rules", pack))["team_value"] == 440_000
    pack.write_text("wat = 1")
    with pytest.raises(CommandError, match="there is no key “wat”"):
        run("check_rules", pack)


def test_import_rules_is_all_or_nothing_and_export_rules_prints_the_pack(cast, tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text(PIE_STALL + '[[ban]]\nrace = "martian"')
    with pytest.raises(CommandError, match="no race “martian”"):
        run("import_rules", cast.slug, pack)
    assert cast.league.rules == Rules()
    pack.write_text(PIE_STALL)
    assert "A new upgrade: Pie Stall." in run("import_rules", cast.slug, pack)
    assert founded_from(run("export_rules", cast.slug)).inventions == cast.league.rules.inventions
    with pytest.raises(CommandError, match="no league at the address"):
        run("export_rules", "nowhere")
