"""Whatever can hold a league's own rules, and where each keeps them in the league's settings."""

from collections.abc import Iterator

from pbbl.rules.house.grammar import HAS_AN_OWNER, HolderKind
from pbbl.rules.house.rule import CompetitionRules, HouseRule, Trophy, When
from pbbl.rules.settings import Rules
from pbbl.rules.values import Value

_IN_FORCE: dict[HolderKind, str] = {
    "upgrade": "An upgrade. It applies in its owner's home matches, and when a season closes.",
    "inducement": "An inducement. For the team that hires it, in that match.",
    "trophy": "A trophy. For whoever won it last.",
    "competition": "In its matches, friendlies aside, and when it ends.",
    "league": "In every match, friendlies too, and at each season's close.",
}
_OF_THE_SEASON = CompetitionRules("", "The season's rules")


class Holder(Value):
    """An upgrade, an inducement, a trophy, a competition or the league, with its rules."""

    kind: HolderKind
    key: str  # Among those of its kind. The league and a season's first competition have none.
    name: str
    rules: tuple[HouseRule, ...]

    def __str__(self) -> str:
        return self.name

    @property
    def id(self) -> str:
        """Its name among all holders. Stored prompt keys hold it."""
        return f"{self.kind}-{self.key}" if self.key else self.kind

    @property
    def paragraph(self) -> str:
        """The key of its paragraph in the rule book."""
        return self.key if self.kind == "upgrade" else self.id

    @property
    def where_it_applies(self) -> str:
        """When its rules are in force, as a sentence."""
        return _IN_FORCE[self.kind]

    def label_of(self, rule: HouseRule) -> str:
        """Returns what the ledger and the timeline call one of its rules."""
        if self.kind in HAS_AN_OWNER and rule.name not in ("", self.name):
            return f"{self.name}, {rule.name}"
        return rule.name or self.name

    def rule(self, fingerprint: str) -> HouseRule | None:
        """Returns its rule with that fingerprint, or None."""
        return next((rule for rule in self.rules if rule.fingerprint == fingerprint), None)

    def at(self, when: When) -> list[HouseRule]:
        """Returns its rules for that moment, without those that are paused."""
        return [rule for rule in self.rules if rule.when == when and not rule.is_paused]


def holders(rules: Rules) -> Iterator[Holder]:
    """Yields all that can hold rules in this league, in the order in which rules are taken."""
    for invention in rules.inventions:
        yield Holder("upgrade", invention.key, invention.name, invention.rules)
    for listing in rules.own_inducements:
        if not listing.is_core:
            yield Holder("inducement", listing.key, listing.name, listing.rules)
    for trophy in rules.trophies:
        yield Holder("trophy", trophy.key, trophy.name, trophy.rules)
    for each in {"": _OF_THE_SEASON, **{each.key: each for each in rules.competitions}}.values():
        yield Holder("competition", each.key, each.name, each.rules)
    yield Holder("league", "", "The league's rules", rules.league_rules)


def holder_of(rules: Rules, kind: HolderKind, key: str = "") -> Holder | None:
    """Returns the holder of that kind and key, or None."""
    return next((each for each in holders(rules) if (each.kind, each.key) == (kind, key)), None)


def with_holder(rules: Rules, holder: Holder) -> Rules:
    """Returns the settings with that holder's rules as it has them now."""
    if holder.kind in HAS_AN_OWNER:
        field = {"upgrade": "inventions", "inducement": "own_inducements", "trophy": "trophies"}[
            holder.kind
        ]
        entries = (
            entry.but(rules=holder.rules) if entry.key == holder.key else entry
            for entry in getattr(rules, field)
        )
        return with_named_trophies(rules.but(**{field: tuple(entries)}))
    if holder.kind == "league":
        return with_named_trophies(rules.but(league_rules=holder.rules))
    competitions = {each.key: each for each in rules.competitions}
    competitions[holder.key] = CompetitionRules(holder.key, holder.name, holder.rules)
    kept = (each for each in competitions.values() if each != _OF_THE_SEASON)
    in_order = tuple(sorted(kept, key=lambda each: each.key))
    return with_named_trophies(rules.but(competitions=in_order))


def with_competition(rules: Rules, key: str, name: str) -> Rules:
    """Returns the settings with a holder for that competition, under that name."""
    holder = holder_of(rules, "competition", key) or Holder("competition", key, name, ())
    return with_holder(rules, holder.but(name=name)) if key else rules


def with_named_trophies(rules: Rules) -> Rules:
    """Returns the settings with a trophy for each that a rule awards."""
    trophies = {trophy.key: trophy for trophy in rules.trophies}
    for holder in holders(rules):
        for effect in (effect for rule in holder.rules for effect in rule.then):
            if effect.kind == "trophy":
                trophy = Trophy(effect.subject)
                trophies.setdefault(trophy.key, trophy)
    return rules.but(trophies=tuple(trophies.values()))


def with_rule(holder: Holder, rule: HouseRule | None, *, in_place_of: str = "") -> Holder | None:
    """Returns the holder with the rule added, or in place of the one with that fingerprint.

    With no rule, that one is removed. Returns None if the holder no longer has it.
    """
    if not in_place_of:
        return holder.but(rules=(*holder.rules, rule))
    if holder.rule(in_place_of) is None:
        return None
    kept = (rule if each.fingerprint == in_place_of else each for each in holder.rules)
    return holder.but(rules=tuple(filter(None, kept)))
