"""The match rows of the league cases, through the services. Rows 7 and 10 are in test_playing."""

import pytest

from matches.console.event_writer import AnswerInput
from matches.models import Result
from matches.services.settling import confirm_match
from pbbl.core.refusals import Refused
from pbbl.rules.match.events import FinalWhistle
from pbbl.rules.match.inducements import Basket, Mercenary
from pbbl.rules.match.plays.casualty import Casualty
from pbbl.rules.teams.draft import Pick
from pbbl.rules.teams.effects import AssetChanged, Injured
from pbbl.rules.teams.injuries import Injury
from pbbl.rules.teams.roster import team_value
from pbbl.teams.services.market import hire_journeyman, hire_player
from tests.support.cast import as_, client_for, numbered, roster
from tests.support.values import K, position


def level_fans(game):
    return game.answer("fans", 7, "home").answer("fans", 7, "away").kick_off()


def worth(cast, team, value):
    """Pads the team's value with cheerleaders."""
    cast.alter(team, AssetChanged("cheerleaders", (value - team_value(roster(team))) // (10 * K)))


def paid_50k(cast):
    cast.set_treasury(cast.orcs, 20 * K)
    return level_fans(cast.match()).whistle().answer("winnings", 4, "home").finish()


def test_1_corrected_winnings_replace_the_old_and_a_void_takes_them_back(cast):
    game = paid_50k(cast)
    assert cast.orcs.treasury == 70 * K
    game.open_draft(cast.commissioner).change_answer("winnings", 2, "home").correct()
    assert cast.orcs.treasury == 50 * K
    game.void(cast.commissioner)
    assert (cast.orcs.treasury, cast.findings()) == (20 * K, [])


def test_1_spent_gold_is_a_shortfall_that_the_commissioner_sees_and_forgives(cast):
    game = paid_50k(cast)
    cast.buy(cast.orcs, "floodlights")
    game.open_draft(cast.commissioner).change_answer("winnings", 2, "home")
    page = client_for(cast.commissioner).get(
        cast.url("review_correction", game.fixture.pk, game.match.pk)
    )
    assert "the treasury would be 20k short" in page.text
    game.correct()
    ledger = client_for(cast.commissioner).get(cast.url("ledger", cast.orcs.pk)).text
    assert (cast.orcs.treasury, cast.findings()) == (0, [])
    assert "Shortfall forgiven" in ledger


def test_2_petty_cash_counts_towards_spiralling_expenses(cast):
    for team in (cast.orcs, cast.humans):
        worth(cast, team, 1_650 * K)
    cast.set_treasury(cast.orcs, 200 * K)
    game = cast.match().answer("petty_cash", AnswerInput(amount=100 * K), "home")
    game.answer("inducements", AnswerInput(basket=Basket({"bribes": 1})), "home")
    level_fans(game).whistle().answer("winnings", 2, "home").finish()
    assert [item.amount for item in game.state.home.gold] == [-100 * K, 30 * K, -10 * K]
    assert cast.orcs.treasury == 120 * K


@pytest.mark.parametrize(("treasury", "left"), [(50, 40), (0, 0)])
def test_3_expenses_stop_at_an_empty_treasury(cast, treasury, left):
    worth(cast, cast.orcs, 1_900 * K)
    cast.set_treasury(cast.orcs, treasury * K)
    level_fans(cast.match()).score("away").whistle().answer("winnings", 1, "home").finish()
    assert cast.orcs.treasury == left * K


def test_5_a_corrected_match_keeps_its_own_line_up(cast):
    worth(cast, cast.humans, 1_000 * K)
    game = cast.match().finish()
    hire_player(**as_(cast.humans.coach), team=cast.humans, pick=Pick(position("human", "lineman")))
    game.open_draft(cast.commissioner).score("away", 2, "completion").correct()
    away = Result.objects.get().revision.settlement.away
    assert (len(away.performances), away.team_value) == (11, 1_000 * K)
    assert numbered(cast.humans, 12).appearances.count() == 0


def test_6_a_confirmation_sent_three_times_raises_one_rotter(cast):
    nurgle = cast.add_team("Rotten", "nurgle")
    game = cast.match(nurgle).kick_off().hurt("away", 3, "dead").whistle()
    game.answer("rot", "raise").answer_the_rest().confirm(cast.humans.coach)
    sent = as_(nurgle.coach) | {"match": game.match, "sequence": game.sequence}
    for _ in range(3):
        confirm_match(**sent)
    risen = roster(nurgle).squad[11:]
    assert [(each.position.name, each.spp) for each in risen] == [("Rotter", 0)]


def test_8_a_player_who_misses_a_match_is_out_of_team_value_until_then(cast):
    team = cast.add_team("Twelve", players={"blitzer": 1, "lineman": 11})
    worth(cast, team, 1_000 * K)

    def play(hurt):
        game = cast.match(cast.orcs, team).kick_off().score("home")
        (game.hurt("away", 1, "st") if hurt else game).whistle()
        game.answer("mvp", game.player("away", 2 + hurt), "away").finish()
        return team_value(roster(team))

    assert [play(hurt=True), play(hurt=False)] == [910 * K, 1_000 * K]


def test_9_a_stat_stays_at_1_and_he_still_misses_the_match(cast):
    team = cast.add_team("Trolls", "orc", players={"troll": 1, "lineman": 10})
    game = cast.match(team).kick_off().hurt("home", 1, "ag")
    game.answer("regeneration", 1).finish()
    troll = roster(team).squad[0]
    assert (troll.ag, troll.misses_next_game) == (1, True)


def test_13_a_journeyman_makes_17_names_and_cannot_be_hired(cast):
    team = cast.add_team("Full", players={"lineman": 16})
    cast.alter(
        team, *(Injured(each.id, Injury("miss_next_game")) for each in roster(team).squad[:6])
    )
    game = cast.match(team)
    assert game.state.team_value("home") == (10 * 50 + 100 + 50) * K
    assert max(each.number for each in game.state.home.players.values()) == 17
    game.kick_off().whistle().answer("mvp", game.player("home", 7), "home").finish()
    with pytest.raises(Refused, match="16 players at most"):
        hire_journeyman(**as_(team.coach), player=team.players.get(status="journeyman"))


def test_14_correcting_a_later_match_leaves_the_dead_dead(cast):
    dead = numbered(cast.humans, 4)
    cast.match().kick_off().score("away", 4).hurt("away", 4, "dead").finish()
    cast.match().finish().open_draft(cast.commissioner).score("home", 2, "completion").correct()
    dead.refresh_from_db()
    assert (dead.status, dead.appearances.get().touchdowns) == ("dead", 1)
    assert dead.key not in {each.id for each in roster(cast.humans).fit}


@pytest.mark.parametrize(("cause", "counted"), [("block", 1), ("foul", 0), ("crowd", 0)])
def test_15_only_a_block_is_a_casualty_with_points(cast, cause, counted):
    game = cast.match().kick_off().hurt("away", 2, "dead", cause).whistle()
    game.answer("mvp", game.player("home", 5), "home").finish()
    killer = numbered(cast.orcs, 1)
    assert (killer.appearances.get().casualties, killer.spp) == (counted, 2 * counted)


def test_16_a_concession_hands_over_the_winnings_and_the_mvp(cast):
    cast.alter(cast.humans, AssetChanged("fan_factor", 5))
    game = cast.match().answer("fans", 7, "home").answer("fans", 2, "away").kick_off()
    game.score("away").log(FinalWhistle("away"))
    game.answer("winnings", 5, "home").answer("winnings", 3, "away").finish()
    home, away = Result.objects.get().revision.settlement.sides
    assert (cast.orcs.treasury, home.total("mvp"), home.score) == ((330 + 90) * K, 2, 3)
    assert (cast.humans.treasury, away.total("mvp"), cast.humans.fan_factor) == (350 * K, 0, 4)
    assert (home.total("touchdown"), cast.findings()) == (0, [])


def test_21_a_mercenary_keeps_his_touchdown_and_nobody_gains_points(cast):
    game = cast.match().answer("petty_cash", AnswerInput(amount=80 * K), "home")
    game.answer(
        "inducements", AnswerInput(basket=Basket(mercenaries=(Mercenary("lineman"),))), "home"
    )
    hired = game.kick_off().state.home.players[game.player("home", 17)]
    game.score("home", 17).score("home", 17, "field_goal").whistle()
    game.answer("mvp", hired.id, "home").finish()
    assert (
        f"{hired} scores a touchdown"
        in client_for(None).get(cast.url("match", game.fixture.pk)).text
    )
    assert [each.spp for each in roster(cast.orcs).players] == [0] * 11
    assert ("Loner" in hired.skills, cast.table()["Orcs"].touchdowns, cast.findings()) == (
        True,
        1,
        [],
    )


def test_22_a_master_chef_is_cheap_only_for_halflings(cast):
    game = cast.match(cast.add_team("Cooks", "halfling"))
    game.answer("petty_cash", AnswerInput(amount=350 * K), "away")
    pages = {
        side: client_for(game.coach).get(
            cast.url("inducements", game.fixture.pk, game.match.pk, side)
        )
        for side in ("home", "away")
    }
    assert "Halfling Master Chef</b>, 100k" in pages["home"].text
    assert "Halfling Master Chef</b>, 300k" in pages["away"].text
    game.answer("inducements", AnswerInput(basket=Basket({"halfling-master-chef": 1})), "home")
    assert [item.amount for item in game.state.home.hired] == [100 * K]


def test_a_casualty_needs_a_victim_who_is_in_the_match(cast):
    with pytest.raises(Refused, match="Say who was hurt"):
        cast.match().kick_off().log(Casualty("away", "unknown", "crowd"))
