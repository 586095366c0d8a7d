"""Plays stand in the order in which they were tapped, and a tap can be taken back."""

from datetime import timedelta
from random import Random
from uuid import uuid4

import pytest
from django.utils import timezone

from pbbl.leagues.models import Act
from tests.support import events as e
from tests.support.cast import client_for

HTMX = {"HX-Request": "true"}


@pytest.fixture
def clock(monkeypatch):
    """The site's clock, which moves on a minute each time that it is asked."""
    now = [timezone.now() + timedelta(minutes=1)]

    def tick():
        now[0] += timedelta(minutes=1)
        return now[0]

    monkeypatch.setitem(vars(Act._meta.get_field("at")), "_get_default", tick)
    return tick


class Phone:
    """Taps wait on it until it is told to send, as they do in `outbox.js`."""

    def __init__(self, cast, game, side, clock, wrong_by=timedelta(0)):
        self.game, self.clock, self.wrong_by = game, clock, wrong_by
        self.client = client_for(game.fixture.team(side).coach)
        self.url = lambda route: cast.url(route, game.fixture.pk, game.match.pk)
        self.seen, self.waiting = game.sequence, []

    def tap(self, kind, **fields):
        at = round((self.clock() + self.wrong_by).timestamp() * 1_000)
        stamp = {"seen": self.seen, "tapped_at": at, "token": uuid4(), "another": "on"}
        self.waiting.append({"kind": kind} | fields | stamp)
        return self

    def score(self, side, number=1, **fields):
        return self.tap("touchdown", player=f"{side}:{self.game.player(side, number)}", **fields)

    def send(self):
        for tap in self.waiting:
            assert self.client.post(self.url("log_play"), tap, headers=HTMX).status_code == 200
        self.seen, self.waiting = self.game.sequence, []
        return self

    def take_back(self, tap):
        return self.client.post(self.url("take_back_tap"), {"token": tap["token"]}, headers=HTMX)


@pytest.fixture
def game(cast):
    return cast.match().kick_off()


@pytest.fixture
def phones(cast, game, clock):
    return [Phone(cast, game, side, clock) for side in ("home", "away")]


def scores(game):
    lines = (each for each in game.state.timeline if each.score)
    return ["half time" if each.kind == "new_half" else each.score for each in lines]


def test_a_waiting_half_time_keeps_its_place_between_two_touchdowns(game, phones):
    a, b = phones
    a.score("home").tap("new_half", number=2).score("home")
    b.score("away").send()
    a.send()
    assert scores(game) == [(1, 0), "half time", (2, 0), (2, 1)]


def test_two_waiting_phones_keep_the_order_between_them(game, phones):
    a, b = phones
    b.score("away")
    a.tap("casualty", subject=f"away:{game.player('away', 1)}", cause="fall")
    b.send()
    a.send()
    kinds = [each.kind for each in game.state.timeline if each.is_major]
    assert (kinds, game.state.problems) == (["touchdown", "casualty"], [])


def test_a_corrected_play_keeps_the_time_of_the_first(game, phones):
    a, b = phones
    a.score("home")
    b.score("away").send().score("away", 2, replaces=game.event("touchdown")).send()
    a.send()
    assert scores(game) == [(1, 0), (1, 1)]


def test_half_time_goes_where_it_was_first_tapped_and_keeps_its_dice(game, phones):
    a, b = phones
    a.tap("new_half", number=2).score("home")
    b.tap("new_half", number=2).send()
    game.answer("kick_off", 9)
    a.send()
    assert (scores(game), game.state.void) == (["half time", (1, 0)], [])


def test_a_tap_of_the_first_release_says_only_how_late_it_is(game, phones):
    a, b = phones
    [old] = a.score("home").waiting
    del old["tapped_at"]
    old["seconds_late"] = 600
    b.score("away").send()
    a.waiting = [old, old | {"seconds_late": 700}]
    a.send()
    assert scores(game) == [(1, 0), (1, 1)]


@pytest.mark.parametrize("wrong_by", [0, 400, -400])
@pytest.mark.parametrize("seed", range(2))
def test_two_phones_that_lose_and_regain_their_signal(cast, game, clock, seed, wrong_by):
    """With right clocks it is the order of the taps. With any, none precedes what it had seen."""
    chance, order, known = Random(seed), [], {}
    phones = [
        Phone(cast, game, "home", clock),
        Phone(cast, game, "away", clock, timedelta(days=wrong_by)),
    ]

    def notes():
        return [each.text for each in game.state.timeline if each.kind == "note"]

    shown = {phone: [] for phone in phones}
    for number in range(25):
        phone, text = chance.choice(phones), f"Note {number}."
        known[text] = shown[phone] + [tap["text"] for tap in phone.waiting]
        phone.tap("note", text=text)
        order.append(text)
        if chance.random() < 0.3:
            returning = chance.choice(phones)
            returning.waiting[:0] = returning.waiting[:1]  # Its first answer is lost.
            shown[returning.send()] = notes()
    for phone in phones:
        phone.send()
    found = notes()
    assert sorted(found) == sorted(order)
    assert all(set(known[text]) <= set(found[:place]) for place, text in enumerate(found))
    assert wrong_by or found == order


def test_taking_back_a_tap_that_arrived_undoes_it_once(game, phones):
    a, _ = phones
    [tap] = a.score("home").waiting
    a.send().score("home").send()
    assert [a.take_back(tap).status_code for _ in range(2)] == [200, 200]
    assert game.state.score == (1, 0)


def test_a_tap_that_arrives_after_it_was_taken_back_does_nothing(game, phones):
    a, b = phones
    [tap] = a.score("home").waiting
    b.take_back(tap | {"token": uuid4()})
    a.take_back(tap)
    a.send()
    assert game.state.score == (0, 0)


def test_nobody_takes_back_anothers_tap(game, phones):
    a, b = phones
    [tap] = a.score("home").waiting
    b.take_back(tap)
    a.send()
    b.take_back(tap)
    assert game.state.score == (1, 0)


def test_taking_back_a_correction_restores_the_play(game, phones):
    a, _ = phones
    a.score("home").send()
    [tap] = a.score("away", replaces=game.event("touchdown")).waiting
    a.send().take_back(tap)
    assert game.state.score == (1, 0)


def test_a_forgotten_play_by_a_hurt_player_goes_in_before_he_was_hurt(cast, game):
    game.hurt("home", 2, "dead").score("away").whistle()
    page = client_for(game.coach).get(cast.url("match", game.fixture.pk)).text
    assert f'name="subject" value="home:{game.player("home", 2)}"' in page
    game.log(e.Feat("touchdown", "home", game.player("home", 2)))
    assert (scores(game)[:2], game.state.problems) == ([(1, 0), (1, 1)], [])


def test_a_waiting_play_keeps_its_place_though_the_whistle_has_gone(game, phones):
    a, b = phones
    a.score("home", 2)
    b.tap("new_half", number=2).score("away")
    b.tap("casualty", subject=f"home:{game.player('home', 2)}", cause="fall").send()
    game.whistle()
    a.send()
    assert scores(game) == [(1, 0), "half time", (1, 1), (1, 1)]


def test_taking_back_a_corrected_answer_restores_the_first(game, phones):
    a, _ = phones
    game.answer("kick_off", 9)
    event = game.event("kick_off")
    prompt = game.state.prompts.answered[event]
    tap = {"token": uuid4(), "prompt": prompt.key, "replaces": event, "total": 4}
    a.client.post(a.url("answer_prompt"), tap, headers=HTMX)
    assert "Perfect Defence" in game.told
    a.take_back(tap)
    assert "Quick Snap" in game.told and "Perfect Defence" not in game.told


def test_a_confirmation_that_was_taken_back_on_its_way_signs_nothing(game, phones):
    a, _ = phones
    game.whistle().answer_the_rest()
    tap = {"token": uuid4(), "sequence": game.sequence}
    a.take_back(tap)
    a.client.post(a.url("confirm_match"), tap, headers=HTMX)
    game.match.refresh_from_db()
    assert game.match.signed_sides == []


def test_a_reroll_that_both_coaches_log_is_questioned(game, phones):
    tap = {"kind": "reroll", "side": "home", "seen": game.sequence}
    answers = [each.client.post(each.url("log_play"), tap, headers=HTMX) for each in phones]
    assert [each.status_code for each in answers] == [200, 409]
    assert game.state.home.rerolls_left == 1
