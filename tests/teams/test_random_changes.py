"""Random changes, legal and not, never leave a team wrong."""

from collections import Counter

import pytest

from pbbl.core.refusals import Refused
from pbbl.leagues import dice
from pbbl.rules.races import RACES
from pbbl.rules.teams.draft import Pick
from pbbl.rules.teams.roster import assets_of
from pbbl.rules.teams.rulings import rulings_for
from pbbl.rules.teams.skills import clashes
from pbbl.site.undo import undo_change
from pbbl.teams import ledger, rosters
from pbbl.teams.firings import fired_players
from pbbl.teams.services import improvements, market, overrides
from tests.support.cast import as_, roster
from tests.support.values import K

SKILLS = ["Block", "Frenzy", "Grab", "Guard", "Dodge", "+1 MA", "+1 AV", "+1 ST", "Regeneration"]


def a_change(cast, team, chance):
    coach, boss, reason = as_(team.coach), as_(cast.commissioner), {"reason": "Test"}
    players = list(team.players.order_by("id"))
    player = chance.choice(
        ([p for p in players if p.status == "active"][:2] or players)
        if chance.random() < 0.6
        else players
    )
    gone = chance.choice([*fired_players(team), player])
    race = chance.choice([team.race] * 5 + [RACES["ogre"]])
    asset = chance.choice(list(assets_of(race)))
    current = roster(team).player(player.key)
    rulings = (
        list(rulings_for(current, rosters.market_for(team, cast.league.rules))) if current else []
    )
    pick = Pick(chance.choice(race.positions), is_kicker=chance.random() < 0.3)
    return chance.choice(
        [
            *[lambda: market.hire_player(**coach, team=team, pick=pick)] * 3,
            lambda: market.release_player(**coach, player=chance.choice(players)),
            lambda: market.take_back_player(**coach, player=gone),
            lambda: overrides.bring_back_player(**boss, player=gone, **reason),
            lambda: market.hire_journeyman(
                **coach,
                player=next((each for each in players if each.status == "journeyman"), player),
            ),
            lambda: market.trade_asset(
                **coach, team=team, asset=asset, buying=chance.random() < 0.7
            ),
            lambda: market.rename_player(
                **coach, player=player, name="X", number=chance.randint(1, 18)
            ),
            lambda: improvements.roll_improvement(**coach, player=player),
            lambda: improvements.choose_improvement(
                **coach, player=player, choice=chance.choice(SKILLS)
            ),
            lambda: overrides.override_points(
                **boss, player=player, spp=chance.randint(0, 80), **reason
            ),
            lambda: overrides.override_gold(
                **boss, team=team, amount=chance.randint(-30, 40) * 10 * K, **reason
            ),
            lambda: overrides.override_player(
                **boss, player=player, ruling=chance.choice([*rulings[:9], "heal:dead"]), **reason
            ),
            *[
                lambda: undo_change(
                    **coach, change=chance.choice(list(team.changes.order_by("-id")[:3]))
                )
            ]
            * 2,
        ]
    )


def play_a_rough_match(cast, team):
    """Deaths and journeymen give the other changes something to work on."""
    game = cast.match(away=team).kick_off()
    for player in [p for p in game.state.away.available if p.is_permanent][:6]:
        game.hurt("away", player.number, "dead")
        while prompt := next(iter(game.state.due), None):
            game.answer(
                prompt.rule, 1 if prompt.rule == "regeneration" else next(iter(prompt.choices))
            )
    game.finish()


def assert_legal(team):
    now = roster(team)
    squad = now.squad
    assert len(squad) == len({player.number for player in squad}) <= 16
    assert sum(player.is_kicker for player in squad) <= 1
    for position, held in Counter(player.position for player in squad).items():
        assert position in team.race.positions and held <= position.max
    for player in squad:
        assert all(1 <= value <= 10 and abs(drift) <= 2 for _, value, drift in player.stats)
        assert not any(clashes(skill, player.skills[:n]) for n, skill in enumerate(player.skills))
    assert all(
        now.count(key) <= kind.most
        for key, kind in assets_of(team.race).items()
        if key != "fan_factor"
    )
    assert team.treasury == ledger.balance(team) >= 0


@pytest.mark.parametrize("race", ["human", "undead", "chaos-pact"])
def test_random_changes(cast, race):
    cast.add_team("Subject", race)
    refused = 0
    with dice.seeded(len(race)) as chance:
        for step in range(200):
            team = cast.team("Subject")
            if step == 20:  # Half of the rules begin with the first match.
                cast.set_treasury(team, 900 * K)
                while len(roster(team).squad) < 11:
                    market.hire_player(**as_(team.coach), team=team, pick=Pick(team.race.line[0]))
            if step % 20 == 0 and step:
                cast.set_treasury(team, 400 * K)
                play_a_rough_match(cast, team)
                continue
            before = roster(team), team.treasury, team.changes.count(), cast.league.acts.count()
            try:
                a_change(cast, team, chance)()
            except Refused:
                refused += 1
                team = cast.team("Subject")
                assert before == (
                    roster(team),
                    team.treasury,
                    team.changes.count(),
                    cast.league.acts.count(),
                )
            assert_legal(cast.team("Subject"))
    assert refused > 20
    kinds = set(cast.league.acts.values_list("kind", flat=True))
    assert {
        "hire_player",
        "hire_journeyman",
        "override_player",
        "rename_player",
        "undo_change",
    } <= kinds
    assert cast.findings() == []
