"""Changing the further settings, and adding a rule pack."""

from collections.abc import Mapping

from pbbl.core.digests import digest
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act, League
from pbbl.rules.house.changes import changes
from pbbl.rules.house.packs.decoding import BadPack
from pbbl.rules.house.packs.reading import with_pack
from pbbl.rules.settings import Rules
from pbbl.teams.rule_changes import change_the_rules, in_use


@once_per_key("change_further_settings")
def change_further_settings(act: Act, *, settings: Mapping[str, object]) -> None:
    require_commissioner(act)
    change_the_rules(act, act.league.rules.but(**settings))


def rules_with_pack(league: League, text: str) -> Rules:
    try:
        return with_pack(league.rules, text, in_use(league))
    except BadPack as fault:
        raise Refused(str(fault)) from None


@once_per_key("import_pack")
def import_pack(act: Act, *, text: str, shown: str | None = None) -> None:
    """Adds a pack. `shown` is the digest of the changes that a page showed, if one did."""
    if act.by:  # With nobody, it is the site's owner at the command line.
        require_commissioner(act)
    rules = rules_with_pack(act.league, text)
    if shown not in (None, digest(changes(act.league.rules, rules))):
        raise Refused("The league's rules have changed since you looked. Check what it does now.")
    change_the_rules(act, rules)
