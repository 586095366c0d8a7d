"""Whole matches at random, with slips, undoing and events put in late."""

from random import Random

import pytest

from pbbl.rules.match.objections import objection_to
from pbbl.rules.match.settlement import Settlement, settle
from pbbl.rules.settings import Rules
from pbbl.rules.teams.effects import fold
from pbbl.rules.values import from_json, to_json
from tests.support import chance as at_random
from tests.support import events as e
from tests.support.values import K, Paper

MATCHES_A_TEST = 30


def answer(paper, chance, prompt):
    paper.add(e.Answer(prompt.key, prompt.title, **at_random.any_answer(chance, prompt)))


def play_at_random(chance):
    paper = Paper(
        at_random.any_ground(chance),
        Rules(**at_random.any_settings(chance)),
        *(at_random.any_roster(chance, prefix) for prefix in "ha"),
        treasury=chance.choice([0, 600 * K]),
        neutral=chance.random() < 0.1,
        is_playoff=chance.random() < 0.3,
    )
    for _ in range(chance.randint(10, 90)):
        state, step = paper.state, chance.random()
        ids = [event.id for event in paper.log] or [None]
        if state.prompts.open and (step < 0.6 or state.phase == "before"):
            answer(paper, chance, chance.choice(state.prompts.open[-6:] + state.due[:2]))
        elif step < 0.65:
            paper.add(e.Strike(chance.choice(ids)))
        elif step < 0.655:
            paper.add(e.OnPaper())
        elif not objection_to(state, play := at_random.any_play(chance, state)):
            placing = chance.choice([{}, {}, {}, {"before": chance.choice(ids)}])
            paper.add(play, **({"replaces": chance.choice(ids)} if step > 0.97 else placing))
    ruling = e.Abandoned(
        chance.choice(["stands", "home", "replay"]), *(chance.random() < 0.5 for _ in range(3))
    )
    paper.add(ruling if chance.random() < 0.15 else at_random.any_ending(chance))
    for _ in range(200):
        if (state := paper.state).can_be_confirmed:
            return paper
        if state.problems:
            paper.add(e.Strike(state.problems[0].event))
        else:
            answer(paper, chance, state.due[0])
    pytest.fail(f"Stuck on {state.due}")


@pytest.mark.parametrize("seed", range(4))
def test_the_referee_never_fails_or_sticks_and_leaves_both_teams_legal(seed):
    chance = Random(seed)
    for _ in range(MATCHES_A_TEST):
        state = play_at_random(chance).state
        settlement = settle(state)
        assert from_json(Settlement, to_json(settlement)) == settlement
        assert len({prompt.key for prompt in state.prompts.open}) == len(state.prompts.open)
        assert len(set(settlement.edges.values())) == len(settlement.edges)
        assert settlement.winner or settlement.is_replayed or not state.snapshot.is_playoff
        for side in ("home", "away"):
            team, settled = state.snapshot.team(side), settlement.side(side)
            numbers = [each.number for each in fold(team.roster, settled.roster_effects).squad]
            assert len(set(numbers)) == len(numbers) <= 16
            assert team.treasury + sum(item.amount for item in settled.gold) >= 0
