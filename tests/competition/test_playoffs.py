import pytest

from matches.models import Tie
from tests.competition.test_fixtures import grow, pairs
from tests.support.cast import Game, client_for


def draw(cast, size, **options):
    return cast.send_action(
        cast.url("playoffs", 1), "draw", size=size, cancel_unplayed="on", **options
    )


def open_ties(cast):
    return cast.season.fixtures.filter(stage__kind="knock_out", status="open")


@pytest.mark.parametrize(
    ("tie_break", "second"), [("head_to_head", "Team 3"), ("scored", "Humans")]
)
def test_league_case_18_the_bracket_takes_the_team_that_the_table_puts_higher(
    cast, tie_break, second
):
    orcs, humans, third, fourth = grow(cast, 4)
    cast.set_rules(tie_breaks=(tie_break,))
    for winner, loser in [(orcs, fourth), (orcs, fourth), (third, humans)]:
        cast.win(cast.fixture(winner, loser), winner)
    rout = cast.match(humans, fourth).kick_off()
    for _ in range(3):
        rout.score("home")
    rout.finish()
    draw(cast, 2)
    assert list(cast.table())[1] == second
    assert [pair[1:] for pair in pairs(open_ties(cast))] == [("Orcs", second)]


def test_five_teams_play_to_a_neutral_final(cast):
    grow(cast, 5)
    cast.buy(cast.orcs, "terracing")
    cast.start_season()
    assert list(cast.table()) == ["Orcs", "Humans", "Team 3", "Team 4", "Team 5"]
    draw(cast, 5, neutral_final="on")
    assert pairs(open_ties(cast)) == [(6, "Team 4", "Team 5"), (7, "Humans", "Team 3")]

    cast.win(open_ties(cast).get(round=6), cast.team("Team 5"))
    cast.win(open_ties(cast).get(home=cast.humans), cast.team("Team 3"))
    assert pairs(open_ties(cast)) == [(7, "Orcs", "Team 5")]
    cast.win(open_ties(cast).get(), cast.orcs)
    final = Game(open_ties(cast).get(title="Final")).kick_off()
    assert (final.state.gate.seats, final.state.edges) == (None, {})
    final.whistle()
    final.answer("shoot_out", "away")
    final.finish()

    assert {row.played for row in cast.table().values()} == {0}
    cast.close_season()
    page = client_for(None).get(cast.url("table")).text
    assert "Team 3" in page.split("Champions")[1].split("</section>")[0]
    assert (page.count("<small>Bye</small>"), cast.findings()) == (3, [])


def test_a_play_off_forfeit_advances_a_team_and_lifting_it_takes_that_back(cast):
    grow(cast, 3)
    cast.start_season()
    draw(cast, 3)
    url = cast.url("rule_on_fixture", open_ties(cast).get().pk)
    assert cast.send_action(url, "forfeit", winner="nobody", reason="x").status_code == 422
    cast.send_action(url, "forfeit", winner="away", reason="x")
    assert [pair[1:] for pair in pairs(open_ties(cast))] == [("Orcs", "Team 3")]
    cast.send_action(url, "reopen")
    assert [pair[1:] for pair in pairs(open_ties(cast))] == [("Humans", "Team 3")]
    cast.send_action(cast.url("playoffs", 1), "scrap")
    assert not Tie.objects.exists() and not open_ties(cast).exists()
    assert cast.season.fixtures.filter(stage__kind="round_robin", status="open").count() == 3


def test_the_play_offs_need_enough_teams_and_a_finished_table(cast):
    cast.start_season()
    assert "1 fixture unplayed" in cast.send_action(cast.url("playoffs", 1), "draw", size=2).text
    assert draw(cast, 3).status_code == 422
    assert cast.season.fixtures.get().status == "open"


def test_nothing_changes_the_table_or_strands_a_seat_under_a_drawn_bracket(cast):
    grow(cast, 3)
    cast.start_season()
    draw(cast, 3)
    changes, newcomer = cast.url("season_changes", 1), cast.add_team("New")
    cancelled = cast.url(
        "rule_on_fixture", cast.season.fixtures.filter(stage__kind="round_robin").first().pk
    )
    for response in (
        cast.send_action(changes, "fixture", home=cast.orcs, away=cast.humans),
        cast.send_action(changes, "replace", team=cast.humans, newcomer=newcomer),
        cast.send_action(cancelled, "reopen"),
    ):
        assert "Scrap them first" in response.text
    assert (
        "wait for a play-off"
        in cast.send_action(changes, "drop", team=cast.orcs, forfeit=True).text
    )
    assert "no champion" in client_for(cast.commissioner).get(cast.url("close_season", 1)).text


def test_coaches_are_told_of_their_next_tie_and_when_it_is_off(cast):
    def told(team):
        return list(team.coach.notifications.order_by("id").values_list("text", flat=True))

    grow(cast, 3)
    cast.start_season()
    draw(cast, 3)
    before = len(told(cast.orcs))
    url = cast.url("rule_on_fixture", open_ties(cast).get().pk)
    cast.send_action(url, "forfeit", winner="away", reason="x")
    cast.send_action(url, "reopen")
    cast.win(open_ties(cast).get(), cast.humans)

    assert told(cast.orcs)[before:] == [
        "Final: Orcs v Team 3 is next.",
        "Orcs v Team 3 is off: the result of Humans v Team 3 no longer stands.",
        "Final: Orcs v Humans is next.",
    ]
    assert "Final: Orcs v Humans is next." in told(cast.humans)
    assert "Final: Orcs v Humans is next." not in told(cast.team("Team 3"))
    for link in cast.orcs.coach.notifications.values_list("link", flat=True):
        assert client_for(cast.orcs.coach).get(link, follow=True).status_code == 200
