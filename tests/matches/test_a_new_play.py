"""A kind of play is its class and its tile: nothing else in the product has to know of it."""

import pytest

from matches.console import tiles
from pbbl.rules.match import events
from pbbl.rules.match.events import Deed
from tests.support.cast import client_for


class Somersault(Deed, tag="somersault"):
    side: str
    player: str

    def in_words(self, match):
        return f"{self.who(match)} turns a somersault for {self.team(match)}."

    def record(self, match, event):
        match.tell(event, "somersault", self.in_words(match), self.side, stands_out=True)


TILE = tiles.Tile(
    kind="somersault", name="Somersault", play=lambda fields: Somersault(*fields["player"])
)


@pytest.fixture
def with_somersaults(monkeypatch):
    """As if the class had a file in `plays`, and the tile a place in `TILES`."""
    found = events.subclasses_in
    monkeypatch.setattr(events, "subclasses_in", lambda *where: [*found(*where), Somersault])
    events._list_of_bodies.cache_clear()
    tiles.TILES.append(TILE)
    yield
    tiles.TILES.remove(TILE)
    events._list_of_bodies.cache_clear()


def test_it_is_tapped_stored_and_reported(cast, with_somersaults):
    game = cast.match().kick_off()
    coach, page = client_for(cast.orcs.coach), cast.url("match", game.fixture.pk)
    assert 'data-heading="Somersault: who?"' in coach.get(page).text
    tap = {"kind": "somersault", "player": f"home:{game.player('home', 1)}"}
    coach.post(cast.url("log_play", game.fixture.pk, game.match.pk), tap)
    game.finish()
    assert "turns a somersault for Orcs." in coach.get(page).text
    assert cast.findings() == []
