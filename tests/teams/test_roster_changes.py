import pytest

from matches.services.starting import start_match
from pbbl.core.refusals import Refused
from pbbl.rules.money import Item
from pbbl.rules.teams.draft import Pick
from pbbl.rules.teams.roster import value_items
from pbbl.site.undo import undo_change
from pbbl.teams import journal
from pbbl.teams.services.improvements import choose_improvement, roll_improvement
from pbbl.teams.services.market import (
    hire_journeyman,
    hire_player,
    release_player,
    rename_player,
    trade_asset,
)
from pbbl.teams.services.overrides import override_gold, override_points
from stadiums.services.purchases import pay_debt
from tests.stadiums.test_shop import grant
from tests.support.cast import as_, client_for, ground, numbered, roster
from tests.support.values import K, position


def trade(team, asset, buying=True):
    trade_asset(**as_(team.coach), team=team, asset=asset, buying=buying)


def undo(team):
    undo_change(**as_(team.coach), change=journal.next_to_undo(team))


def with_points(cast, spp):
    player = numbered(cast.humans, 1)
    override_points(**as_(cast.commissioner), player=player, spp=spp, reason="Test")
    return player


def test_league_case_4_refunds_end_with_the_first_match(cast):
    before = cast.humans.treasury
    trade(cast.humans, "rerolls")
    trade(cast.humans, "rerolls", buying=False)
    assert cast.humans.treasury == before

    cast.match().finish()
    gold, value = cast.humans.treasury, cast.humans.roster_value
    trade(cast.humans, "rerolls")
    assert (gold - cast.humans.treasury, cast.humans.roster_value - value) == (100 * K, 50 * K)
    trade(cast.humans, "rerolls", buying=False)
    release_player(**as_(cast.humans.coach), player=numbered(cast.humans, 5))
    assert cast.humans.treasury == gold - 100 * K
    with pytest.raises(Refused, match="Only results"):
        trade(cast.humans, "fan_factor")


def test_a_new_team_is_refunded_for_a_player_but_cannot_start_short(cast):
    release_player(**as_(cast.humans.coach), player=numbered(cast.humans, 5))
    assert cast.humans.treasury == 400 * K
    with pytest.raises(Refused, match="Humans need 11 players"):
        cast.match()
    client_for(cast.humans.coach).post(
        cast.url("hire", cast.humans.pk), {"pick": "lineman-kicker", "name": "Boot"}
    )
    assert (numbered(cast.humans, 5).name, cast.humans.treasury) == ("Boot", 330 * K)


def test_league_case_13_a_journeyman_needs_room_under_sixteen(cast):
    team = cast.add_team("Many", players={"lineman": 16})
    first = cast.match(away=team).kick_off()
    for number in range(1, 7):
        first.hurt("away", number, "miss_next_game")
    first.finish()
    assert Item("1 journeyman", 50 * K) in value_items(roster(team))

    second = cast.match(away=team).kick_off()
    second.score("away", 17, "completion")
    second.whistle()
    second.answer("mvp", second.player("away", 8), "away")
    second.finish()
    journeyman = team.players.get(status="journeyman")
    assert client_for(None).get(cast.url("team", team.pk)).text.count('scope="rowgroup"') == 17
    with pytest.raises(Refused, match="16 players at most"):
        hire_journeyman(**as_(team.coach), player=journeyman)

    release_player(**as_(team.coach), player=numbered(team, 3))
    gold = cast.team("Many").treasury
    hire_journeyman(**as_(team.coach), player=journeyman)
    hired = numbered(team, 3).as_value()
    assert (hired.spp, hired.skills, gold - cast.team("Many").treasury) == (
        journeyman.spp,
        (),
        50 * K,
    )


def test_taking_a_team_mates_number_swaps_the_two(cast):
    one, two = numbered(cast.orcs, 1), numbered(cast.orcs, 2)
    rename_player(**as_(cast.orcs.coach), player=one, name="D'Örk", number=2)
    assert (numbered(cast.orcs, 2).name, numbered(cast.orcs, 1)) == ("D'Örk", two)


def test_an_improvement_is_announced_and_holds_up_the_next_match(cast):
    player, coach = with_points(cast, 6), client_for(cast.humans.coach)
    for home_page in ("/", cast.url("league")):
        assert "has earned an improvement" in coach.get(home_page).text
    with pytest.raises(Refused, match="Humans have 1 improvement to make"):
        start_match(**as_(cast.orcs.coach), fixture=cast.fixture())

    coach.post(cast.url("roll_improvement", player.pk), {"first": 4, "second": 6})
    with pytest.raises(Refused, match="That roll stands"):
        roll_improvement(**as_(cast.humans.coach), player=player)
    with pytest.raises(Refused, match="not open to"):
        choose_improvement(**as_(cast.humans.coach), player=player, choice="Guard")
    coach.post(cast.url("choose_improvement", player.pk), {"choice": "+1 MA"})
    assert "4 and 6, from the table" in client_for(None).get(cast.url("player", player.pk)).text
    assert "7<sup>+1</sup>" in coach.get(cast.url("team", cast.humans.pk)).text
    assert start_match(**as_(cast.orcs.coach), fixture=cast.fixture())


def test_undoing_a_skill_keeps_its_dice(cast):
    player, coach = with_points(cast, 16), cast.humans.coach
    roll_improvement(**as_(coach), player=player)
    [first] = roster(cast.humans).squad[0].pending_rolls
    choose_improvement(**as_(coach), player=player, choice="Block")
    undo(cast.humans)
    undone = roster(cast.humans).squad[0]
    assert (undone.skills, undone.pending_rolls) == ((), (first,))
    assert first.by_server and journal.next_to_undo(cast.humans) is None

    choose_improvement(**as_(coach), player=player, choice="Tackle")
    tackle = journal.next_to_undo(cast.humans)
    roll_improvement(**as_(coach), player=player, faces=(6, 6))
    assert journal.next_to_undo(cast.humans) is None
    with pytest.raises(Refused, match="that choice stands"):
        undo_change(**as_(coach), change=tackle)


def test_undo_passes_over_a_choice_that_stands_to_reach_a_firing(cast):
    player, team = with_points(cast, 16), cast.humans
    release_player(**as_(team.coach), player=numbered(team, 5))
    for skill in ("Block", "Tackle"):
        roll_improvement(**as_(team.coach), player=player, faces=(1, 2))
        choose_improvement(**as_(team.coach), player=player, choice=skill)
    undo(team)
    undo(team)
    squad = roster(team).squad
    assert (len(squad), squad[0].skills, len(squad[0].pending_rolls)) == (11, ("Block",), 1)
    assert (cast.humans.treasury, cast.findings()) == (350 * K, [])


def test_an_undone_skill_is_chosen_again_and_any_other_undo_stays_on_its_page(cast):
    player, team = with_points(cast, 6), cast.humans
    coach, hire = client_for(team.coach), cast.url("hire", team.pk)
    roll_improvement(**as_(team.coach), player=player)
    choose_improvement(**as_(team.coach), player=player, choice="Block")
    trade(team, "cheerleaders")
    trade(team, "cheerleaders")
    landed = []
    for headers in ({"Referer": hire}, {}, {"Referer": hire}):
        url = cast.url("undo_change", team.pk, journal.next_to_undo(team).pk)
        landed.append(coach.post(url, headers=headers).url)
    assert landed == [hire, cast.url("team", team.pk), cast.url("improve", player.pk)]
    assert "undone already" in coach.post(url, follow=True).text


def test_hire_shows_what_a_journeyman_has_suffered(cast):
    cast.match().kick_off().hurt("away", 1, "dead").finish()
    cast.match().kick_off().hurt("away", 17, "av").finish()
    page = client_for(cast.humans.coach).get(cast.url("hire", cast.humans.pk)).text
    for shown in ("−1 AV", "Miss next game", "7<sup>−1</sup>"):
        assert shown in page


def test_slips_are_undone_newest_first_and_leave_rows_in_the_ledger(cast):
    team, coach = cast.orcs, cast.orcs.coach
    grant(cast, team, "trees", 10 * K)
    before = roster(team), ground(team), cast.orcs.treasury
    hire_player(**as_(coach), team=team, pick=Pick(position("orc", "troll")))
    oldest = journal.next_to_undo(team)
    release_player(**as_(coach), player=numbered(team, 2))
    cast.buy(team, "trees")
    with pytest.raises(Refused, match="newest first"):
        undo_change(**as_(coach), change=oldest)
    for _ in range(3):
        undo(team)
    assert (roster(team), ground(team), cast.orcs.treasury) == before
    assert (
        "Undone: Trees (reduced from 80k)" in client_for(None).get(cast.url("ledger", team.pk)).text
    )
    assert (journal.next_to_undo(team), cast.findings()) == (None, [])


@pytest.mark.parametrize("barrier", ["match", "close", "ruling"])
def test_undo_stops_at_a_match_a_close_or_a_ruling(cast, barrier):
    cast.start_season()
    cast.buy(cast.orcs, "trees")
    assert journal.next_to_undo(cast.orcs)
    {
        "match": lambda: cast.match().finish(),
        "close": cast.close_season,
        "ruling": lambda: override_gold(
            **as_(cast.commissioner), team=cast.orcs, amount=K, reason="x"
        ),
    }[barrier]()
    assert journal.next_to_undo(cast.orcs) is None


def test_a_paid_bill_cannot_be_taken_back_once_the_season_has_started(cast):
    cast.buy(cast.orcs, "trees")
    cast.start_season()
    cast.close_season()
    pay_debt(**as_(cast.orcs.coach), team=cast.orcs, debt_id=ground(cast.orcs).debts[0].id)
    cast.start_season()
    assert journal.next_to_undo(cast.orcs) is None


def test_the_dead_keep_their_page_and_career(cast):
    game, victim = cast.match().kick_off(), numbered(cast.humans, 4)
    game.score("away", 4)
    game.hurt("away", 4, "dead")
    game.finish()
    visitor = client_for(None)
    assert cast.url("player", victim.pk) in visitor.get(cast.url("team", cast.humans.pk)).text
    page = visitor.get(cast.url("player", victim.pk)).text
    assert "Dead" in page and "1 touchdown" in page
    assert "<dt>Played</dt><dd>1</dd>" in "".join(page.split())


def test_a_journeyman_improves_before_he_is_priced(cast):
    first = cast.match().kick_off()
    first.hurt("away", 1, "dead")
    first.finish()
    second = cast.match().kick_off()
    for _ in range(2):
        second.score("away", 17)
    second.finish()
    with pytest.raises(Refused, match="improvement first"):
        hire_journeyman(**as_(cast.humans.coach), player=cast.humans.players.get(number=17))


def test_the_dead_return_as_what_they_were_and_in_a_free_shirt(cast):
    for number in (1, 17):
        game = cast.match().kick_off()
        game.hurt("away", number, "dead")
        game.finish()
    hire_player(**as_(cast.humans.coach), team=cast.humans, pick=Pick(position("human", "lineman")))
    for row in cast.humans.players.filter(status="dead"):
        cast.send_action(
            cast.url("override_player", row.pk), "player", ruling="heal:dead", reason="x"
        )
    assert [player.number for player in roster(cast.humans).squad] == list(range(1, 13))
    assert cast.humans.players.get(number=17).status == "journeyman"


def test_a_team_that_has_not_played_changes_race_and_keeps_its_fixtures(cast):
    cast.start_season()
    client_for(cast.orcs.coach).post(
        cast.url("change_race", cast.orcs.pk), {"race": "undead", "confirmed": "yes"}
    )
    assert (cast.orcs.race.name, cast.orcs.treasury, roster(cast.orcs).squad) == (
        "Undead",
        1_000 * K,
        [],
    )
    assert (cast.orcs.home_fixtures.count(), cast.findings()) == (1, [])
