"""Sets a scene on a real site for a browser test, and prints where it is and who is in it."""

import json
import sys

import django


def a_fixture(*upgrades):
    """Two Human teams of Fan Factor 5 with apothecaries, at a ground with these upgrades."""
    from tests.support.cast import Cast

    cast = Cast()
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


def a_report():
    from tests.support.cast import Cast

    cast = Cast()
    game = cast.match().kick_off().score("home").finish()
    return cast.url("match", game.fixture.pk), [cast.orcs.coach]


if __name__ == "__main__":
    django.setup()
    from tests.support.cast import client_for

    path, people = globals()[sys.argv[1]](*sys.argv[2:])
    print(json.dumps([path, [client_for(each).cookies["sessionid"].value for each in people]]))
