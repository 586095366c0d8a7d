"""How two versions of a roster or a ground differ, in words."""

from collections import Counter
from collections.abc import Iterator

from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import pitch
from pbbl.rules.stadiums.ground import Ground, ground_status
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import Roster

_STATUSES = {"active": "on the roster", "journeyman": "a journeyman for hire"}


def between_rosters(old: Roster, new: Roster) -> Iterator[str]:
    """Yields a sentence for each difference between two versions of a roster."""
    if old.fan_factor != new.fan_factor:
        yield f"Fan Factor {old.fan_factor} → {new.fan_factor}."
    if old.has_played and not new.has_played:
        yield "The team counts as new again, with full refunds."
    for player in new.players:
        was = old.player(player.id)
        if was is None:
            yield f"{player} joins: {player.title}."
        elif changes := list(_between_players(was, player)):
            yield f"{player}: {', '.join(changes)}."
    for player in old.players:
        if player.is_with_team and new.player(player.id) is None:
            yield f"{player} never joined."


def _between_players(old: Player, new: Player) -> Iterator[str]:
    if old.status != new.status:
        yield " → ".join(_STATUSES.get(each.status, each.status) for each in (old, new))
    if old.number != new.number:
        yield f"number {old.number} → {new.number}"
    if old.spp != new.spp:
        yield f"{old.spp} → {new.spp} SPP"
    for (name, was, _), (_, now, _) in zip(old.stats, new.stats, strict=True):
        if was != now:
            yield f"{name} {was} → {now}"
    had = Counter(str(injury) for injury in old.injuries if not injury.is_death)
    has = Counter(str(injury) for injury in new.injuries if not injury.is_death)
    yield from (f"no longer suffered {injury}" for injury in had - has)
    yield from (f"suffered {injury}" for injury in has - had)
    if old.misses_next_game != new.misses_next_game and new.is_with_team:
        yield "misses the next game" if new.misses_next_game else "is fit"
    if new.improvements_due > old.improvements_due:
        yield "earns an improvement"


def between_grounds(old: Ground, new: Ground, rules: Rules) -> Iterator[str]:
    """Yields a sentence for each collapse and each pitch track that differs."""
    status = ground_status(new, rules)
    for debt in {each.id: each for each in old.debts + new.debts}.values():
        was = old.debt(debt.id)
        now = new.debt(debt.id)
        if was != now and (stand := status.numbered(debt.piece)):
            fate = f"has collapsed: {gold(now.amount)} to repair" if now else "never fell"
            yield f"The {stand.name} {fate}."
    yield from pitch.told(old.pitch, new.pitch, rules)


def improvements_kept(before: Roster, after: Roster) -> Iterator[str]:
    """Yields a sentence for each improvement whose points a player has lost, and that he keeps."""
    for player in after.squad:
        had = len((before.player(player.id) or player).unearned_improvements)
        for kept in player.unearned_improvements[had:]:
            yield f"{player} keeps {kept}, in place of his next improvement."
