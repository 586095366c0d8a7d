"""Random whole matches on random grounds, through the services."""

from contextlib import suppress
from uuid import uuid4

import pytest
from django.db import transaction

from matches.console.event_writer import AnswerInput
from matches.models import Appearance, Revision, TeamResult
from matches.services.events import answer_prompt, log_plays, undo_event
from matches.services.settling import confirm_match
from pbbl.core.refusals import Refused
from pbbl.rules.match.events import Answer
from pbbl.rules.races import RACES
from pbbl.rules.stadiums.effects import GroundEntered
from stadiums import grounds
from tests.support import chance as at_random
from tests.support.cast import as_, ground, make_improvements, roster


@pytest.fixture(params=range(4))
def chance(request, seeded_dice, cast):
    """Two teams of random races, and a random ground for the first."""
    seeded_dice.seed(request.param)
    cast.set_rules(**at_random.any_settings(seeded_dice))
    for name in ("Hosts", "Guests"):
        race = RACES[seeded_dice.choice(at_random.ODD_RACES)]
        cast.add_team(name, race.key, apothecaries=int(race.apothecary), fan_factor=5)
    grounds.apply(
        cast.change(cast.team("Hosts")), [GroundEntered(at_random.any_ground(seeded_dice))]
    )
    return seeded_dice


def answer(game, chance, prompt):
    given = at_random.any_answer(chance, prompt)
    said = AnswerInput(given["roll"].total) if "roll" in given else AnswerInput(**given)
    answer_prompt(**as_(game.coach), match=game.match, prompt=prompt.key, said=said)


def answer_all(game, chance):
    while not (state := game.state).can_be_confirmed and (state.due or state.problems):
        if state.problems:
            undo_event(**as_(game.coach), match=game.match, event=state.problems[0].event)
        else:
            answer(game, chance, state.due[0])


def add_plays(game, chance, count):
    for _ in range(count):
        with suppress(Refused):
            game.log(at_random.any_play(chance, game.state))
        if offered := game.state.prompts.open:
            answer(game, chance, offered[-1])


def play(cast, chance):
    """Up to the signatures."""
    game = cast.match(cast.team("Hosts"), cast.team("Guests"))
    while (state := game.state).phase == "before":
        answer(game, chance, state.prompts.open[0])
    add_plays(game, chance, 12)
    game.log(at_random.any_ending(chance))
    answer_all(game, chance)
    return game


def redraft(cast, game, chance):
    game.open_draft(cast.commissioner)
    slips = [
        line.event for line in game.state.timeline if line.kind in ("touchdown", "injury", "cut")
    ]
    for event in chance.sample(slips, min(2, len(slips))):
        undo_event(**as_(game.coach), match=game.match, event=event)
    add_plays(game, chance, 4)
    answer_all(game, chance)


def totals(cast):
    teams = [cast.team(name) for name in ("Hosts", "Guests")]
    rosters = [roster(team) for team in teams]
    return {
        "gold": [team.treasury for team in teams],
        "rosters": [
            each.but(players=tuple(sorted(each.players, key=lambda p: p.id))) for each in rosters
        ],
        "grounds": [ground(team) for team in teams],
        "table": cast.table(),
        "careers": sorted(Appearance.objects.values_list("player__key", "spp", "injury")),
        "team_results": list(
            TeamResult.objects.order_by("result__at", "team").values_list("kills", "deaths")
        ),
    }


def test_confirming_twice_is_once_and_voiding_the_latest_restores_everything(cast, chance):
    play(cast, chance).finish()
    for name in ("Hosts", "Guests"):
        make_improvements(cast.team(name))
    before, game = totals(cast), play(cast, chance)
    sent = as_(cast.commissioner) | {"match": game.match, "sequence": game.sequence}
    confirm_match(**sent)
    once = totals(cast)
    confirm_match(**sent)
    with pytest.raises(Refused, match="already confirmed"):
        confirm_match(**sent | {"key": uuid4()})
    assert (totals(cast), cast.findings()) == (once, []) and once != before
    game.void(cast.commissioner)
    assert (totals(cast), cast.findings()) == (before, [])


def test_a_correction_equals_entering_the_right_log_first(cast, chance):
    game = play(cast, chance)
    coach, length = game.coach, game.sequence
    with transaction.atomic():
        game.finish()
        redraft(cast, game, chance)
        game.correct()
        corrected, amendments = totals(cast), game.match.log()[length:]
        assert cast.findings() == []
        transaction.set_rollback(True)
    game.coach, who, new_ids = coach, {"match": game.match}, {}
    for event in amendments:
        body = event.body
        if isinstance(body, Answer):
            said = AnswerInput(body.roll and body.roll.total, body.choice, body.amount, body.basket)
            answer_prompt(**as_(coach), **who, prompt=body.prompt, said=said)
            new_ids[event.id] = game.match.log()[-1].id
        elif hasattr(body, "event"):
            undo_event(**as_(coach), **who, event=new_ids.get(body.event, body.event))
        else:
            log_plays(**as_(coach), **who, plays={event.id: body})
    game.finish()
    assert totals(cast) == corrected


def test_correcting_an_older_match_leaves_later_ones_alone(cast, chance):
    def later():
        revision = Revision.objects.get(match=second.match)
        changes = [revision.change(side) for side in ("home", "away")]
        return (
            revision.stored_settlement,
            [list(each.journal_rows.filter(change__replacement=None).values()) for each in changes],
            [list(each.ledger_rows.values()) for each in changes],
            list(revision.result.appearances.values()),
        )

    first = play(cast, chance).finish()
    second = play(cast, chance).finish()
    before = later()
    redraft(cast, first, chance)
    first.correct(*chance.sample(["spared", "dies", "keeps", "loses", "leaves", "misses"], 6))
    assert (later(), cast.findings()) == (before, [])
    first.void(cast.commissioner)
    assert (later(), cast.findings()) == (before, [])
    for name in ("Hosts", "Guests"):
        numbers = [each.number for each in roster(cast.team(name)).squad]
        assert len(set(numbers)) == len(numbers) <= 16
