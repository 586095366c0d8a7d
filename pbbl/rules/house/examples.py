"""Rules to start from, as `data/examples.toml` holds them."""

from pbbl.rules.house.checks import fault_in
from pbbl.rules.house.grammar import HAS_AN_OWNER, HolderKind
from pbbl.rules.house.packs.rule_tables import rule_from
from pbbl.rules.house.packs.shapes import WrittenRule
from pbbl.rules.house.rule import HouseRule
from pbbl.rules.settings import Rules
from pbbl.rules.values import data_file
from pbbl.rules.words import key_from

EXAMPLES = {
    key_from(written.name): rule_from(written, "upgrade", lambda kind, key: key, written.name)
    for written in data_file("examples.toml", dict[str, list[WrittenRule]])["rule"]
}


def examples_for(holder: HolderKind, rules: Rules) -> dict[str, HouseRule]:
    """Returns the examples that such a holder can have, by key."""
    found = {}
    for key, rule in EXAMPLES.items():
        if rule.who == "owner" and holder not in HAS_AN_OWNER:
            rule = rule.but(who="both")
        if not fault_in(rule, holder, rules):
            found[key] = rule
    return found
