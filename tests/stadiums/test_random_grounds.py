"""Random building, collapsing, repairing, undoing and season ends never leave a ground wrong."""

from collections import Counter
from contextlib import suppress

import pytest

from pbbl.core.refusals import Refused
from pbbl.leagues import dice
from pbbl.rules.stadiums.effects import GrantEnded
from pbbl.rules.stadiums.ground import ground_status
from pbbl.rules.stadiums.inspection import faults_of
from pbbl.site.undo import undo_change
from pbbl.teams import journal, ledger
from stadiums import grounds
from stadiums.services.purchases import buy_upgrade, pay_debt, scrap_piece
from tests.stadiums.test_shop import grant
from tests.support.cast import as_, ground
from tests.support.values import RICH, K

STANDS = ["not-so-grandstand"] * 3 + ["terracing", "grandstand"]
WANTED = [
    *STANDS,
    "stadium",
    "capacity-expansion",
    "high-walls",
    "glass-roof",
    "opaque-roof",
    "astrogranite",
]


def collapse_the_stands(cast):
    game = cast.match().kick_off()
    game.score("away")
    while any(prompt.rule == "stand" for prompt in game.state.due):
        game.answer("stand", 2)
    game.finish()


def turn_the_season(cast):
    cast.close_season() if cast.season.status == "running" else cast.start_season()


def a_step(cast, chance):
    team, now = cast.orcs, ground(cast.orcs)
    coach, upgrade = (
        as_(team.coach),
        chance.choice(WANTED + [each.upgrade for each in now.grants] * 6),
    )
    number = chance.choice([0, *(piece.number for piece in now.pieces)])
    debt = chance.choice(now.debts).id if now.debts else "none"
    steps = {
        "buy": (8, lambda: buy_upgrade(**coach, team=team, upgrade=upgrade)),
        "convert": (
            3,
            lambda: buy_upgrade(**coach, team=team, upgrade="grandstand", convert=number),
        ),
        "grant": (2, lambda: grant(cast, team, upgrade, 5 * K)),
        "scrap": (2, lambda: scrap_piece(**coach, team=team, number=number)),
        "pay": (3, lambda: pay_debt(**coach, team=team, debt_id=debt)),
        "undo": (
            3,
            lambda: undo_change(**coach, change=journal.next_to_undo(team) or team.changes.last()),
        ),
        "collapse": (1, lambda: collapse_the_stands(cast)),
        "season": (1, lambda: turn_the_season(cast)),
    }
    [name] = chance.choices(list(steps), [weight for weight, _ in steps.values()])
    return name, steps[name][1]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_grounds(cast, seed):
    cast.set_treasury(cast.orcs, RICH)
    rules, done = cast.league.rules, Counter()
    with dice.seeded(seed) as chance:
        for _ in range(130):
            name, step = a_step(cast, chance)
            held = ground(cast.orcs).grants
            with suppress(Refused):
                step()
                done[name] += 1
                if "reduced from" in (said := cast.league.acts.last().summary) and name != "undo":
                    done["reduced"] += 1
                    assert len(ground(cast.orcs).grants) == len(held) - 1, said
            team = cast.orcs
            status = ground_status(ground(team), rules)
            assert len(status.in_group("stand")) <= 4 and len(status.in_group("roof")) <= 1
            assert status.has("high-walls") or all(roof.fault for roof in status.in_group("roof"))
            assert list(faults_of(ground(team), rules)) == []
            assert team.treasury == ledger.balance(team) >= 0

    ended = Counter(each.grant for each in grounds.history(team) if isinstance(each, GrantEnded))
    reduced = team.changes.filter(
        replacement=None, replaces=None, ledger_rows__label__contains="reduced"
    )
    assert set(ended.values()) == {1} and reduced.count() <= len(ended) <= done["grant"]
    assert len(done) >= 8 and done["reduced"] >= 2, done
    assert cast.findings() == []
