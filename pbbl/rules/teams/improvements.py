"""What a player may take for an improvement roll."""

from pbbl.rules.dice import Roll
from pbbl.rules.settings import Rules
from pbbl.rules.teams.injuries import Stat
from pbbl.rules.teams.player import Improvement, Player
from pbbl.rules.teams.skills import CATEGORIES, KICKING, clashes, skills_by_category

_STATS_BY_TOTAL: dict[int, tuple[Stat, ...]] = {10: ("ma", "av"), 11: ("ag",), 12: ("st",)}


def choices(player: Player, roll: Roll, rules: Rules) -> dict[str, list[Improvement]]:
    """The legal choices under their headings, the rarest first."""
    found = {"Stat increase": stat_increases(player, _STATS_BY_TOTAL.get(roll.total, ()))}
    normal, double = _access(player, rules)
    if len(set(roll.faces)) == 1:
        found |= _skills(player, double, rules, on_doubles=True)
    found |= _skills(player, normal, rules, on_doubles=False)
    return {heading: offered for heading, offered in found.items() if offered}


def all_skills(player: Player, rules: Rules) -> dict[str, list[Improvement]]:
    """What a commissioner can give: any skill, at the doubles price unless it is a normal one."""
    normal, _ = _access(player, rules)
    rest = "".join(category for category in CATEGORIES if category not in normal)
    return _skills(player, normal, rules, on_doubles=False) | _skills(
        player, rest, rules, on_doubles=True
    )


def normal_skills(player: Player, rules: Rules) -> list[str]:
    groups = _skills(player, _access(player, rules)[0], rules, on_doubles=False).values()
    return [each.skill for group in groups for each in group]


def may_ever_learn(player: Player, skill: str, rules: Rules) -> bool:
    by_category = skills_by_category(rules)
    return any(skill in by_category.get(each, ()) for each in "".join(_access(player, rules)))


def stat_increases(player: Player, stats: tuple[Stat, ...]) -> list[Improvement]:
    return [Improvement(stat=stat) for stat in stats if player.with_stat_changed(stat, 1) != player]


def _access(player: Player, rules: Rules) -> tuple[str, str]:
    normal, double = player.position.normal, player.position.double
    if player.is_kicker:
        return KICKING + normal, double
    return normal, double + (KICKING if rules.kicking_skills == "doubles" else "")


def _skills(
    player: Player, categories: str, rules: Rules, *, on_doubles: bool
) -> dict[str, list[Improvement]]:
    by_category = skills_by_category(rules)
    return {
        CATEGORIES[category] + (" (doubles)" if on_doubles else ""): [
            Improvement(skill=skill, on_doubles=on_doubles)
            for skill in by_category[category]
            if not clashes(skill, player.skills)
        ]
        for category in categories
        if category in by_category
    }
