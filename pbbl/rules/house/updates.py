"""Bringing players up to date with positions that have changed since they were hired."""

from collections.abc import Iterator

from pbbl.rules.money import gold
from pbbl.rules.teams.effects import Reprofiled
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import Roster


def updates(roster: Roster) -> dict[Reprofiled, str]:
    """Returns the effect that brings each outdated player up to date, with what it changes."""
    found = {}
    for player in (each for each in roster.players if each.is_with_team):
        position = roster.race.position(player.position.key)
        if position and position.but(max=player.position.max) != player.position:
            effect = Reprofiled(player.id, position)
            found[effect] = f"{player}: {', '.join(_differences(player, effect.change(player)))}."
    return found


def _differences(old: Player, new: Player) -> Iterator[str]:
    if old.title != new.title:
        yield f"{old.title} → {new.title}"
    for (name, was, _), (_, now, _) in zip(old.stats, new.stats, strict=True):
        if was != now:
            yield f"{name} {was} → {now}"
    yield from (f"gains {skill}" for skill in new.skills if skill not in old.skills)
    yield from (f"loses {skill}" for skill in old.skills if skill not in new.skills)
    if (old.position.normal, old.position.double) != (new.position.normal, new.position.double):
        yield "other skill categories"
    yield f"worth {gold(new.value)}" + (
        f" (was {gold(old.value)})" if old.value != new.value else ""
    )
