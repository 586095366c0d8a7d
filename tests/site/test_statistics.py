import pytest

from matches.services.fixtures import forfeit_fixture
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.match.plays.kicked import Kicked
from pbbl.rules.season.ratings import ratings
from pbbl.site.statistics.honours import Honours
from pbbl.teams.services.identity import hand_over
from tests.support.cast import as_, client_for, numbered


@pytest.fixture
def history(cast):
    """Season 1: Orcs 2–0 Humans, and a forfeit. Season 2, under a new coach: Orcs 1–2 Humans."""

    def finish(game):
        game.whistle()
        for side in ("home", "away"):
            game.answer("mvp", game.player(side, 10 + cast.season.number % 2), side)
        return game.finish()

    finish(cast.match().kick_off().score("home", 1).score("home", 1).hurt("away", 5, "dead"))
    forfeit_fixture(**as_(cast.commissioner), fixture=cast.fixture(), winner="home", reason="x")
    cast.close_season()
    hand_over(**as_(cast.orcs.coach), team=cast.orcs, coach=cast.add_member("heir"))
    finish(cast.match().kick_off().score("home", 2).score("away", 3).score("away", 3, "field_goal"))
    return cast


def page(cast, *route, **query):
    return client_for(None).get(cast.url(*route), query)


def table(cast, of, *keys, **query):
    rows = page(cast, "statistics_of", of, **query).context["rows"]()
    return [
        (who.name, *(figure for column, figure in cells if column.key in keys))
        for who, cells in rows
    ]


def test_tables_sort_either_way_by_season_or_all_time_without_forfeits(history):
    scorer = numbered(history.orcs, 1).name
    kicker = numbered(history.humans, 3).name
    assert table(history, "players", "touchdowns", sort="touchdowns")[0] == (scorer, 2)
    assert table(history, "players", "spp", season=2)[0] == (kicker, 6)
    assert table(history, "teams", "played", "scored", sort="scored", order="up") == [
        ("Humans", 2, 2),
        ("Orcs", 2, 3),
    ]
    assert table(history, "races", "share", "deaths", season=1) == [
        ("Orc", 100, 0),
        ("Human", 0, 1),
    ]
    assert table(history, "coaches", "played", "share") == [
        ("test-orcs", 1, 100),
        ("test-humans", 2, 50),
        ("test-heir", 1, 0),
    ]


def test_elo_moves_more_for_an_upset_and_keeps_its_sum():
    found = ratings([(1, 2, "win"), (1, 2, "loss"), (1, 1, "win"), (3, 4, "draw")])
    assert [round(rating, 2) for _, rating in found[1]] == [1516, 1498.53]
    assert (found[1][-1][1] + found[2][-1][1], found[3]) == (3000, [(4, 1500)])


def test_ratings_rivals_records_awards_and_graves(history):
    assert [(e.subject.name, e.rating) for e in page(history, "ratings").context["page"]()] == [
        ("Humans", 1501),
        ("Orcs", 1499),
    ]
    assert len(page(history, "ratings", of="coaches").context["page"]()) == 3

    [(rival, met)] = page(history, "head_to_head", team=history.orcs.pk).context["rivals"]
    assert (rival.name, met["win"], met["loss"], met["ours"], met["theirs"]) == (
        "Humans",
        1,
        1,
        3,
        2,
    )

    records = {each.title: each for each in page(history, "records").context["records"]()}
    assert (records["Biggest win"].figure, records["Biggest win"].holders[0].name) == (
        "2 clear",
        "Orcs 2–0 Humans",
    )
    assert (records["Highest-scoring match"].figure, "Longest field goal" in records) == (
        "3 scored",
        False,
    )

    awards = {each.title: each for each in page(history, "honours", season=2).context["awards"]()}
    assert (len(awards["Top scorer"].holders), awards["Best attack"].holders[0].name) == (
        2,
        "Humans",
    )

    graves = page(history, "graveyard").text
    assert history.humans.players.get(status="dead").name in graves and "Orcs 2–0 Humans" in graves


def test_an_honour_goes_by_the_sum_of_all_his_matches_and_seasons(cast):
    cast.match().kick_off().score("home", 1).score("away", 2).score("away", 2).finish()
    cast.match().kick_off().score("home", 1).score("home", 1).finish()
    first = cast.competition
    cast.close_season()
    cast.match().kick_off().score("home", 1).score("away", 2).finish()
    scorer = numbered(cast.orcs, 1).name

    def won(title, honours):
        [found] = [each for each in honours if each.title == title]
        return found.figure, [each.name for each in found.holders], found.others

    records = Honours(cast.league).records()
    assert won("Most career touchdowns", records) == ("4 touchdowns", [scorer], 0)
    in_a_match = won("Most touchdowns in a match", records)
    assert in_a_match == ("2 touchdowns", [numbered(cast.humans, 2).name], 1)
    for period in (first, first.season):
        awards = Honours(cast.league, period).awards()
        assert won("Top scorer", awards) == ("3 touchdowns", [scorer], 0)
    assert "Most touchdowns in a match,And 1 more" in page(cast, "records", download="csv").text


def test_a_league_that_has_not_played_has_no_records(cast):
    assert Honours(cast.league).records() == []


def test_a_teams_page_has_its_titles_and_what_it_has_played_comes_first(cast):
    cast.match().kick_off().score("home").finish()  # In round 50, while round 1 waits.
    listed = page(cast, "team", cast.orcs.pk).context["fixtures"]()
    assert [each.round for each in listed] == [50, 1]
    cast.close_season()
    assert "Season 1 champions" in page(cast, "team", cast.orcs.pk).text
    assert "champions" not in page(cast, "team", cast.humans.pk).text


def test_the_longest_field_goal_is_its_kickers(cast):
    game = cast.match().kick_off()
    for number, column in [(3, 25), (2, 24)]:
        goal = Kick(kind="field_goal", origin=(column, 8), target=(26, 8))
        game.log(Kicked("home", game.player("home", number), goal, (12,))).answer_the_rest()
    game.finish()

    records = {each.title: each for each in Honours(cast.league).records()}
    [holder] = records["Longest field goal"].holders
    assert (holder.name, holder.detail) == (numbered(cast.orcs, 2).name, "Orcs")
    assert holder.url == cast.url("match", game.fixture.pk)
