"""The pages that people share: a coach, a live match, a report, a review and a player."""

import re
from io import BytesIO
from random import Random

from PIL import Image

from pbbl.ops.demo.playing import _shot_at_goal
from pbbl.rules.teams.effects import Injured
from pbbl.rules.teams.injuries import Injury
from pbbl.teams.services.identity import hand_over
from tests.support import events as e
from tests.support.cast import Game, as_, client_for, numbered


def words_of(address, reader=None):
    page = client_for(reader).get(address).text
    return " ".join(re.sub(r"<[^>]*>", " ", page).split())


def test_a_coach_keeps_his_record_and_his_title_when_the_team_is_handed_over(cast):
    first = cast.orcs.coach
    cast.match().kick_off().score("home").score("home").finish()
    cast.close_season()
    second = cast.add_member("heir")
    hand_over(**as_(first), team=cast.orcs, coach=second)
    his = words_of(cast.url("coach", first.pk))
    assert "Played 1 Won 1 Drawn 0 Lost 0 Score 2–0 Elo 1516" in his
    assert "Handed over" in his and "champions" in his and "test-humans 1 0 0 2–0" in his
    heirs = words_of(cast.url("coach", second.pk))
    assert "Played 0" in heirs and "No trophies yet" in heirs


def test_a_spectator_sees_the_line_ups_the_latest_play_and_each_kick(cast):
    game = cast.match().kick_off().score("home", 3).hurt("away", 4, "badly_hurt")
    kicker = game.state.home.players[game.player("home", 5)]
    game.log(_shot_at_goal("home", kicker, Random(1)))
    game.log(e.KnockedOut("home", game.player("home", 6)))
    as_a_visitor = (cast.url("match", game.fixture.pk), None)
    on_the_television = (cast.url("big_screen", game.fixture.pk), cast.commissioner)
    for address, reader in (as_a_visitor, on_the_television):
        shown = words_of(address, reader)
        assert f"{numbered(cast.orcs, 3)} 1 touchdown" in shown
        assert f"{numbered(cast.humans, 4)} Hurt" in shown
        page = client_for(reader).get(address).text
        assert str(numbered(cast.orcs, 6)) in page.split("latest-play")[1].split("</p>")[0]
        assert page.count('<polyline class="flight"') == 1 and 'class="ground"' in page
        assert "/watch/" in page and "Final whistle" not in page


def test_a_report_has_the_scores_along_a_line_and_its_star(cast):
    game = cast.match().kick_off().score("away", 2).log(e.NewHalf(2))
    game.score("home", 7).score("home", 7).finish()
    shown = words_of(cast.url("match", game.fixture.pk))
    hero = numbered(cast.orcs, 7)
    assert (
        f"0–1 {numbered(cast.humans, 2)} Touchdown Half time "
        f"1–1 {hero} Touchdown 2–1 {hero} Touchdown Full time"
    ) in shown
    assert f"Star of the match {hero} 2 touchdowns" in shown


def test_a_review_has_the_tables_course_the_fallen_and_the_grounds(cast):
    cast.buy(cast.orcs, "terracing")
    cast.start_season(legs=2)
    first, second = cast.season.fixtures.order_by("round")
    cast.win(first, cast.humans)
    game = Game(second).kick_off()
    side, rival = ("home", "away") if second.home == cast.orcs else ("away", "home")
    victim = numbered(cast.humans, 9)
    game.score(side).score(side).hurt(rival, 9, "dead").finish()
    cast.close_season()
    cast.buy(cast.humans, "floodlights")  # This belongs to the next season.
    shown = words_of(cast.url("season_review", 1))
    assert "Orcs Their places in turn: 2, 1." in shown
    assert f"The fallen: 1 All the league's dead H {victim}" in shown
    assert "They built: Terracing. Seats went from 35,000 to 50,000." in shown
    assert "Floodlights" not in shown


def test_a_players_card_is_a_picture_whose_address_follows_him(cast):
    player = numbered(cast.orcs, 1)

    def card():
        page = client_for(None).get(cast.url("player", player.pk)).text
        [address] = re.findall(r'og:image" content="(.*?)"', page)
        return address, client_for(None).get(address).content

    address, picture = card()
    with Image.open(BytesIO(picture)) as drawn:
        assert (drawn.format, drawn.size) == ("JPEG", (750, 1050))
    cast.alter(cast.orcs, Injured(player.key, Injury("niggling")))
    scarred_address, scarred = card()
    assert scarred_address != address and scarred != picture


def test_the_liveliest_match_of_the_latest_day_leads(cast):
    lively = cast.match().kick_off().score("home").score("away").finish().fixture
    cast.match().kick_off().finish()
    assert client_for(None).get(cast.url("league")).context["lead"]() == lively
