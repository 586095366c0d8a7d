"""Random rules, played through random matches and seasons."""

from random import Random

import pytest

from pbbl.competition.services.closing import reopen_season
from pbbl.house_rules.forms.rule import RuleForm, as_typed
from pbbl.leagues import dice
from pbbl.rules.house.holders import holders
from pbbl.rules.house.packs.reading import founded_from
from pbbl.rules.house.packs.writing import pack_of
from pbbl.rules.match.events import Answer, Event
from pbbl.rules.match.inducements import Basket
from pbbl.rules.match.objections import objection_to
from pbbl.rules.match.referee import referee
from pbbl.rules.match.settlement import settle
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import Ground, Piece
from pbbl.rules.teams.effects import fold
from pbbl.teams import trophies
from tests.support import events as e
from tests.support.cast import Game, as_, ground, roster
from tests.support.own_rules import add_pack
from tests.support.random_rules import with_random_rules


@pytest.fixture
def snapshot(cast):
    return cast.match().match.snapshot


def with_rules(cast, seed):
    add_pack(cast, pack_of(with_random_rules(Rules(), Random(seed)), "Random"))
    cast.set_ground(cast.orcs, "folly")


def books(cast):
    teams = [
        (each.treasury, each.building_fund, roster(each), ground(each))
        for each in (cast.orcs, cast.humans)
    ]
    wins = {
        (win.team.name, win.won.name, win.won.player, win.is_held)
        for win in trophies.wins_in(cast.league)
    }
    return teams, wins, {name: row.points for name, row in cast.table().items()}


def any_answer(prompt, chance):
    if prompt.shop and "mascot" in prompt.shop.inducements:
        return Answer(prompt.key, prompt.title, basket=Basket({"mascot": 1}))
    if prompt.dice:
        return prompt.rolled(dice.roll(prompt.dice))
    if prompt.amount and chance.random() < 0.5:
        return Answer(prompt.key, prompt.title, amount=min(prompt.amount.most, 30_000))
    return Answer(
        prompt.key,
        prompt.title,
        choice=chance.choice(list(prompt.choices) or [None]),
        amount=None if prompt.choices else 30_000,
    )


def any_play(state, chance):
    side, opponent = chance.sample(["home", "away"], 2)
    player, culprit = (chance.choice(state.side(each).available).id for each in (side, opponent))
    plays = [
        e.Feat(chance.choice(["touchdown", "completion"]), side, player),
        e.Casualty(side, player, "block", culprit),
        e.RerollUsed(side),
        e.NewHalf(2),
    ]
    return chance.choice([each for each in plays if not objection_to(state, each)])


def test_the_referee_never_fails_or_sticks(snapshot):
    for seed in range(60):
        with dice.seeded(seed) as chance:
            home = snapshot.home.but(
                ground=Ground((Piece(1, "folly"), Piece(2, "not-so-grandstand"))), trophies=("cup",)
            )
            start = snapshot.but(
                rules=with_random_rules(Rules(), chance), home=home, is_playoff=seed % 5 == 0
            )
            log = [Event("paper", e.OnPaper())] if seed % 3 == 0 else []
            plays = 6
            while not (state := referee(start, log)).can_be_confirmed:
                assert len(log) < 500 and not state.problems, seed
                offers = state.prompts.open if plays >= 0 and chance.random() < 0.7 else []
                if prompts := [each for each in state.due or offers if each.rule != "apothecary"]:
                    body = any_answer(prompts[0], chance)
                else:
                    body = any_play(state, chance) if plays > 0 else e.FinalWhistle()
                    plays -= 1
                log.append(Event(str(len(log)), body))
        for side in ("home", "away"):
            settled, team = settle(state).side(side), start.team(side)
            assert team.treasury + sum(item.amount for item in settled.gold) >= 0, seed
            assert sum(item.amount for item in settled.building_fund) >= 0, seed


def test_a_pack_and_the_editor_give_each_rule_back_unchanged():
    for seed in range(20):
        rules = with_random_rules(Rules(), Random(seed))
        assert founded_from(pack_of(rules, "Random")) == rules.but(pack_name="Random")
        for holder in holders(rules):
            for rule in holder.rules:
                if (
                    all(each.times != "value_gap" for each in rule.then)
                    and "value_gap" not in rule.figures
                ):
                    form = RuleForm(as_typed(rule), holder=holder.kind, rules=rules)
                    assert form.is_valid() and form.rule().but(shared=rule.shared) == rule


@pytest.mark.parametrize("seed", range(6))
def test_a_void_restores_everything(cast, seed):
    with dice.seeded(seed):
        with_rules(cast, seed)
        fixture = cast.fixture()
        before = books(cast)
        game = (
            Game(fixture)
            .kick_off()
            .score("home")
            .answer_the_rest()
            .hurt("away", 2, "dead")
            .finish()
        )
        assert books(cast) != before and cast.findings() == []
        game.void(cast.commissioner)
    assert books(cast) == before and cast.findings() == []


@pytest.mark.parametrize("seed", range(6, 12))
def test_a_correction_equals_the_right_log_entered_first(cast, seed):
    with dice.seeded(seed):
        with_rules(cast, seed)
        game = cast.match().kick_off().score("home").finish()
        game.open_draft(cast.commissioner).score("away").score("away").answer_the_rest()
        right = settle(game.state)
        game.correct()
    for side, team in (("home", cast.orcs), ("away", cast.humans)):
        start, settled = game.match.snapshot.team(side), right.side(side)
        assert team.treasury == start.treasury + sum(item.amount for item in settled.gold)
        assert team.building_fund == sum(item.amount for item in settled.building_fund)
        assert roster(team) == fold(start.roster, settled.roster_effects)
    assert cast.findings() == []


@pytest.mark.parametrize("seed", range(12, 18))
def test_reopening_inverts_a_close_and_the_next_close_repeats_it(cast, seed):
    with dice.seeded(seed):
        with_rules(cast, seed)
        cast.match().kick_off().score("home").answer_the_rest().hurt("away", 2, "dead").finish()
        before = books(cast)
        cast.close_season()
        closed = [
            (team.treasury, team.building_fund, roster(team)) for team in (cast.orcs, cast.humans)
        ]
        reopen_season(**as_(cast.commissioner), season=cast.season)
        assert books(cast) == before and cast.findings() == []
        cast.close_season()
    assert [
        (team.treasury, team.building_fund, roster(team)) for team in (cast.orcs, cast.humans)
    ] == closed
