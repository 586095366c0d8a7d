"""Short ways to reach a rule as a coach does."""

import re
from html import unescape

from django.test import Client
from django.utils.html import strip_tags

from pbbl.rules.teams.effects import Improved
from pbbl.rules.teams.player import Improvement
from tests.support.cast import client_for, numbered


def words(response):
    """The page's text, without the outcomes that a kick's dice have yet to pick from."""
    assert response.status_code == 200
    shown = re.sub(r'<span data-slot="screens" hidden>.*?</span>', "", response.text)
    return " ".join(unescape(strip_tags(shown)).split())


def at(cast, *upgrades, home=None, away=None, tracks=(0, 0, 0, 0)):
    """A match that is about to begin, at a ground with these upgrades."""
    cast.set_ground(home or cast.orcs, *upgrades, tracks=tracks)
    return cast.match(home, away)


def console(game):
    league = game.fixture.season.league
    return words(client_for(game.coach).get(league.url("match", game.fixture.pk)))


def tap(game, **fields):
    """Sends one of the console's buttons."""
    url = game.fixture.season.league.url("log_play", game.fixture.pk, game.match.pk)
    assert client_for(game.coach).post(url, fields).status_code == 302
    return game


def board(dice="", skills=("Kick",), **query):
    """The public kick board, with a Kicker on it unless the skills say otherwise."""
    rolled = "".join(f"{each}-" for each in dice)
    return words(Client().get("/kick/", query | {"skills": skills, "dice": rolled}))


def teach(cast, team, number, skill):
    player = numbered(team, number).as_value()
    cast.alter(team, Improved(player.id, Improvement(skill, is_gift=True)))
