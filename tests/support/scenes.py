"""Sets a scene on a real site for a browser test, and prints where it is and who is in it."""

import json
import subprocess
import sys

import django

from tests.support import servers


def a_fixture(*upgrades):
    """Two Human teams of Fan Factor 5 with apothecaries, at a ground with these upgrades."""
    from pbbl.rules.presets import TO_THE_LETTER
    from tests.support.cast import Cast

    cast = Cast()
    cast.set_rules(**TO_THE_LETTER)
    home, away = (
        cast.add_team(name, kicker=True, fan_factor=5, apothecaries=1, rerolls=rerolls)
        for name, rerolls in (("Reds", 4), ("Blues", 2))
    )
    cast.set_ground(home, *upgrades)
    return cast.url("match", cast.fixture(home, away).pk), [
        home.coach,
        away.coach,
        cast.commissioner,
    ]


def a_match_under_way():
    from matches.models import Fixture
    from tests.support.cast import Game

    path, people = a_fixture()
    Game(Fixture.objects.latest("id")).kick_off()
    return path, people


def a_report():
    from tests.support.cast import Cast

    cast = Cast()
    game = cast.match().kick_off().score("home").finish()
    return cast.url("match", game.fixture.pk), [cast.orcs.coach]


def a_season_to_close():
    """Six teams, each with a stand to roll for and floodlights to pay for."""
    from pbbl.rules.stadiums.effects import Aged
    from stadiums import grounds
    from tests.support.cast import Cast

    cast = Cast()
    teams = [cast.orcs, cast.humans, *(cast.add_team(f"Team {n}") for n in range(4))]
    for team in teams:
        cast.set_ground(team, "terracing", "floodlights")
        grounds.apply(cast.change(team), [Aged()])
    cast.match().kick_off().hurt("home", 5, "dead").finish()
    return cast.url("league"), [cast.commissioner]


def a_league_of_eight():
    from tests.support.cast import Cast
    from tests.support.competitions import field_of

    cast = Cast()
    field_of(cast, 8)
    cast.start_season()
    return cast.url("manage_season"), [cast.commissioner]


def every_open_match_is_played():
    """The older team wins each. A final is left for the browser."""
    from matches.models import Fixture
    from pbbl.leagues.models import League
    from tests.support.cast import Cast
    from tests.support.competitions import decide

    cast = Cast.__new__(Cast)
    cast.slug = "test"
    cast.pk = League.objects.get().pk
    while fixture := Fixture.objects.filter(status="open").exclude(title="Final").first():
        decide(cast, fixture, min(fixture.home, fixture.away, key=lambda team: team.pk))
    return "/", []


def results_to_confirm():
    from tests.support.cast import Cast

    cast = Cast("other")
    teams = [cast.orcs, cast.humans, *(cast.add_team(f"Team {n}") for n in range(4))]
    games = [cast.match(*teams[n : n + 2]).kick_off().score("home") for n in (0, 2, 4)]
    for game in games:
        game.answer_the_rest().whistle().answer_the_rest().confirm(game.coach)
    confirmations = [
        (cast.url("confirm_match", game.fixture.pk, game.match.pk), game.sequence) for game in games
    ]
    return confirmations, [game.fixture.away.coach for game in games]


def a_newcomer():
    """A league with one team, and a coach who has none yet."""
    from tests.support.cast import Cast

    cast = Cast()
    cast.humans.delete()
    return cast.url("new_team"), [cast.add_member("newcomer"), cast.commissioner]


def a_busy_league():
    from tests.support.routes import BusyLeague

    busy = BusyLeague()
    return busy.address("crest"), [busy.commissioner]


def stage(scene, *arguments, environment):
    """Runs one of the above in a process of that site."""
    made = subprocess.run(
        [sys.executable, "-m", "tests.support.scenes", scene, *arguments],
        env=environment | {"DJANGO_SETTINGS_MODULE": "pbbl.settings"},
        cwd=servers.ROOT,
        capture_output=True,
        text=True,
    )
    assert made.returncode == 0, made.stderr
    return json.loads(made.stdout)


if __name__ == "__main__":
    django.setup()
    from tests.support.cast import client_for

    path, people = globals()[sys.argv[1]](*sys.argv[2:])
    print(json.dumps([path, [client_for(each).cookies["sessionid"].value for each in people]]))
