"""A team that comes from another league: its players as we hold them, and what they break."""

from collections.abc import Iterator, Mapping, Sequence

from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.teams.draft import Draft, Pick, obstacle_to_adding, quote
from pbbl.rules.teams.effects import AssetChanged, Played, RosterEffect, Signed
from pbbl.rules.teams.improvements import may_ever_learn, normal_skills
from pbbl.rules.teams.injuries import STATS, Injury
from pbbl.rules.teams.player import RANKS, Improvement, Player
from pbbl.rules.teams.roster import Roster, assets_of
from pbbl.rules.teams.skills import at_its_price, clashes


def with_career(
    player: Player, gains: Sequence[Improvement], injuries: Sequence[Injury], rules: Rules
) -> Player:
    """Returns an imported player with his improvements and injuries applied.

    A file does not mark doubles, so they are worked out. Gains beyond what his points earn count as
    gifts.
    """
    normal = normal_skills(player, rules)
    earned = sum(player.spp >= spp for spp in RANKS)
    for gain in gains:
        if gain.skill in player.skills:
            continue
        taken = sum(not each.is_gift for each in player.improvements)
        gain = at_its_price(gain, rules).but(
            on_doubles=bool(gain.skill) and gain.skill not in normal,
            is_gift=gain.is_gift or taken >= earned,
        )
        player = player.but(improvements=(*player.improvements, gain))
        if gain.stat:
            player = player.with_stat_changed(gain.stat, 1)
    for injury in injuries:
        player = player.after(injury)
    return player.but(misses_next_game=False)


def unexplained(player: Player, stats: Mapping[str, int]) -> tuple[list[Improvement], list[Injury]]:
    """Returns the stat increases and injuries that would give the player these stats."""
    gains = []
    injuries = []
    for stat in STATS:
        if stat in stats:
            gap = stats[stat] - getattr(player, stat)
            gains += [Improvement(stat=stat) for _ in range(gap)]
            injuries += [Injury(stat) for _ in range(-gap)]
    return gains, injuries


def breaches(roster: Roster, rules: Rules) -> list[str]:
    """Returns a sentence for each of this league's limits that the roster breaks."""
    picks = _draft(roster).picks
    limits = (
        obstacle_to_adding(pick, picks[:n], roster.race, rules) for n, pick in enumerate(picks)
    )
    found = [*dict.fromkeys(filter(None, limits))]
    if rules.bans("race", roster.race_key):
        found.append(f"This league takes no new {roster.race} teams.")
    found += [
        f"{kind.plural}: {kind.most} at most."
        for key, kind in assets_of(roster.race).items()
        if roster.count(key) > kind.most and key != "fan_factor"  # That one grows by winning.
    ]
    return found + [text for player in roster.squad for text in _of_a_player(player, rules)]


def _of_a_player(player: Player, rules: Rules) -> Iterator[str]:
    if gifts := [str(each) for each in player.improvements if each.is_gift]:
        yield f"{player} has skills beyond his {player.spp} SPP: {', '.join(gifts)}."
    for skill in player.learned_skills:
        if not may_ever_learn(player, skill, rules):
            yield f"{player} has {skill}, which a {player.title} cannot learn here."
        elif clashes(skill, tuple(each for each in player.skills if each != skill)):
            yield f"{player} has {skill}, which does not go with his other skills."


def _draft(roster: Roster) -> Draft:
    picks = tuple(Pick(each.position, each.name, each.is_kicker) for each in roster.squad)
    return Draft(roster.race, picks, {key: roster.count(key) for key in assets_of(roster.race)})


def why_experienced(roster: Roster, treasury: int, rules: Rules) -> str:
    """Returns why a coach could not have made this team new here, or "" if he could."""
    for player in roster.squad:
        if player.spp or player.improvements or player.injuries or player.misses_next_game:
            return "Its players have points, skills or injuries."
    bought = max(0, roster.fan_factor - rules.free_fan_factor)
    cost = quote(_draft(roster.but(fan_factor=bought)), rules)
    if cost.problems:
        return f"It could not be made new. {cost.problems[0]}"
    if treasury > cost.left:
        return f"A new team like it would have {gold(cost.left)} left, not {gold(treasury)}."
    return ""


def as_brought_in(roster: Roster, treasury: int, rules: Rules) -> Roster:
    """Returns the roster, marked as having played if it could not have been made new."""
    return roster.but(has_played=bool(why_experienced(roster, treasury, rules)))


def opening_balance(roster: Roster) -> list[RosterEffect]:
    """Returns the effects that build this roster from an empty one."""
    effects: list[RosterEffect] = [Signed(player) for player in roster.players]
    for asset in assets_of(roster.race):
        if count := roster.count(asset):
            effects.append(AssetChanged(asset, count))
    if roster.has_played:
        effects.append(Played())
    return effects
