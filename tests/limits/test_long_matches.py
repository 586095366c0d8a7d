"""A match that is full can still be finished, confirmed and corrected."""

from uuid import uuid4

import pytest

from matches.console import event_writer
from matches.models import Match
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import new_act
from pbbl.rules.match.events import Event
from pbbl.rules.match.plays.casualty import Casualty
from pbbl.rules.match.plays.feat import Feat
from pbbl.rules.match.plays.note import Note
from tests.support.cast import client_for


def fill(cast, game, events):
    """Notes, stored at one go, until the log has this many events."""
    match = Match.objects.get(pk=game.match.pk)
    log = match.log()
    log += [Event(str(uuid4()), Note("Rain.")) for _ in range(events - len(log))]
    act = new_act("test", cast.league, uuid4())
    act.save()
    event_writer.store(act, match, log, game.state)


def score_of(game):
    match = Match.objects.get(pk=game.match.pk)
    return match.status, match.home_score, match.away_score


def test_a_match_at_its_thousandth_event_is_finished_and_corrected(cast):
    game = cast.match().kick_off().score("home")
    game.log(Casualty("away", game.player("away", 2), "block", game.player("home", 1)))
    fill(cast, game, 1_000)
    with pytest.raises(Refused, match=r"1,000 events at most\. You can still blow the whistle"):
        game.score("away")
    game.log(Feat("touchdown", "away", game.player("away", 1)), replaces=game.event("touchdown"))
    game.whistle().undo("final_whistle").finish()
    assert score_of(game) == ("settled", 0, 1)

    game.open_draft(cast.commissioner).score("home").answer_the_rest().correct()
    assert score_of(game) == ("settled", 1, 1)
    assert cast.findings() == []


def test_with_no_room_even_to_amend_a_conflict_is_undone_and_the_match_ends(cast, monkeypatch):
    game = cast.match().kick_off().hurt("home", 2, "dead").score("home", 2).score("away")
    assert game.state.problems
    for limit in ("MOST_EVENTS", "MOST_WITH_AMENDMENTS", "MOST_WITH_CORRECTIONS"):
        monkeypatch.setattr(event_writer, limit, game.sequence)
    game.whistle()
    with pytest.raises(Refused, match="events at most"):
        game.undo("final_whistle")
    with pytest.raises(Refused, match="events at most"):
        game.change_answer("injury", "badly_hurt")
    game.undo("touchdown").finish()
    assert score_of(game) == ("settled", 0, 1)

    game.open_draft(cast.commissioner)
    with pytest.raises(Refused, match="With its corrections"):
        game.score("home")
    game.undo("touchdown").answer_the_rest().correct()
    assert score_of(game) == ("settled", 0, 0)


def test_a_match_that_filled_up_before_kick_off_can_be_played_out(cast):
    game = cast.match()
    fill(cast, game, 1_000)
    game.finish()
    assert score_of(game) == ("settled", 0, 0)
    assert client_for(None).get(cast.url("match", game.fixture.pk)).status_code == 200
