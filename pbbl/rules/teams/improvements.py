"""What a player may take for an improvement roll."""

from collections import Counter

from pbbl.rules.dice import Roll
from pbbl.rules.settings import Rules
from pbbl.rules.teams.injuries import Stat
from pbbl.rules.teams.player import Improvement, Player
from pbbl.rules.teams.roster import Roster
from pbbl.rules.teams.skills import CATEGORIES, KICKING, at_its_price, clashes, skills_by_category

_STATS_BY_TOTAL: dict[int, tuple[Stat, ...]] = {10: ("ma", "av"), 11: ("ag",), 12: ("st",)}


def choices(player: Player, roll: Roll, rules: Rules) -> dict[str, list[Improvement]]:
    """Returns the improvements that a roll allows, under their headings, the rarest first."""
    found = {"Stat increase": stat_increases(player, _STATS_BY_TOTAL.get(roll.total, ()))}
    normal, double = _access(player, rules)
    if len(set(roll.faces)) == 1:
        found |= _skills(player, double, rules, on_doubles=True)
    found |= _skills(player, normal, rules, on_doubles=False)
    return {heading: offered for heading, offered in found.items() if offered}


def all_skills(player: Player, rules: Rules) -> dict[str, list[Improvement]]:
    """Returns every skill that a commissioner can give him, under the headings.

    One outside his normal categories has the doubles price.
    """
    normal, _ = _access(player, rules)
    rest = "".join(category for category in CATEGORIES if category not in normal)
    found = _skills(player, normal, rules, on_doubles=False)
    return found | _skills(player, rest, rules, on_doubles=True)


def normal_skills(player: Player, rules: Rules) -> list[str]:
    """Returns the skills that the player could learn now without doubles."""
    normal, _ = _access(player, rules)
    groups = _skills(player, normal, rules, on_doubles=False).values()
    return [each.skill for group in groups for each in group]


def may_ever_learn(player: Player, skill: str, rules: Rules) -> bool:
    """Whether the skill is in one of the player's categories, normal or doubles."""
    by_category = skills_by_category(rules)
    normal, double = _access(player, rules)
    return any(skill in by_category.get(category, ()) for category in normal + double)


def stat_increases(player: Player, stats: tuple[Stat, ...]) -> list[Improvement]:
    """Returns an improvement for each of those stats that is not yet at its limit."""
    return [Improvement(stat=stat) for stat in stats if player.with_stat_changed(stat, 1) != player]


def _access(player: Player, rules: Rules) -> tuple[str, str]:
    """Returns the letters of his normal skill categories, and those of his doubles ones."""
    normal = player.position.normal
    double = player.position.double
    if player.is_kicker:
        return KICKING + normal, double
    if rules.kicking_skills == "doubles":
        return normal, double + KICKING
    return normal, double


def _skills(
    player: Player, categories: str, rules: Rules, *, on_doubles: bool
) -> dict[str, list[Improvement]]:
    by_category = skills_by_category(rules)
    found = {}
    for category in categories:
        if category not in by_category:
            continue
        heading = CATEGORIES[category]
        if on_doubles:
            heading += " (doubles)"
        found[heading] = [
            at_its_price(Improvement(skill=skill, on_doubles=on_doubles), rules)
            for skill in by_category[category]
            if not clashes(skill, player.skills)
        ]
    return found


def free_skills_left(roster: Roster, rules: Rules) -> dict[str, int]:
    """Returns how many "normal" and "doubles" skills of the starting kit are still to choose."""
    if roster.has_played:
        return {}
    taken = Counter(each.free_as for player in roster.squad for each in player.improvements)
    left = {
        "normal": rules.free_skills - taken["normal"],
        "doubles": rules.free_doubles - taken["doubles"],
    }
    return {kind: count for kind, count in left.items() if count > 0}


def free_choices(player: Player, roster: Roster, rules: Rules) -> dict[str, list[Improvement]]:
    """Returns the free skills that the player can still be given, under their headings."""
    left = free_skills_left(roster, rules)
    if not left or player.status != "active":
        return {}
    normal, double = _access(player, rules)
    found = _skills(player, normal, rules, on_doubles=False)
    if "doubles" in left:
        found |= _skills(player, double, rules, on_doubles=True)

    def as_a_gift(skill: Improvement) -> Improvement:
        is_normal = "normal" in left and not skill.on_doubles
        return skill.but(is_gift=True, free_as="normal" if is_normal else "doubles")

    return {heading: [*map(as_a_gift, skills)] for heading, skills in found.items() if skills}
