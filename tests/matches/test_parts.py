"""A tap's answer carries only what changed, and with what the phone holds it is the whole page."""

import re
from random import Random
from uuid import uuid4

import pytest

from matches.console.event_writer import AnswerInput
from matches.services.events import answer_prompt, log_plays, undo_event
from pbbl.core.refusals import Refused
from pbbl.rules.match.events import FinalWhistle
from pbbl.rules.match.plays.feat import Feat
from tests.support import chance as any_
from tests.support.cast import as_, client_for

HTMX = {"HX-Request": "true"}
OF_THE_MOMENT = re.compile(r'name="(csrfmiddlewaretoken|token|seen)" value="[^"]*"')


class Phone:
    """Keeps the parts that it is sent, as `parts.js` does."""

    def __init__(self, cast, game):
        self.client = client_for(game.coach)
        self.poll = cast.url("poll_match", game.fixture.pk) + "?seen=old"
        self.play = cast.url("log_play", game.fixture.pk, game.match.pk)
        self.held = {}
        self.look()

    @property
    def headers(self):
        return HTMX | {"Parts-Held": " ".join(self.held)}

    def look(self):
        return self.take(self.client.get(self.poll, headers=self.headers))

    def tap(self, **fields):
        answer = self.client.post(self.play, fields, headers=self.headers)
        self.take(answer)
        return len(answer.content)

    def take(self, answer):
        page = OF_THE_MOMENT.sub("", answer.text)
        page = re.sub(r'<i data-same="(\w+)"></i>', lambda stub: self.held[stub[1]], page)
        self.held = dict(parts_of(page))
        return page


def parts_of(page):
    """Yields the version and the markup of each part, nested ones too."""
    opened = []
    for tag in re.finditer(r"</div>|<div[^>]*>", page):
        if tag[0] != "</div>":
            opened.append(tag)
        elif version := re.search(r'data-version="(\w+)"', (start := opened.pop())[0]):
            yield version[1], page[start.start() : tag.end()]


def do_anything(chance, game):
    state, who = game.state, as_(game.coach) | {"match": game.match}
    asked = [each for each in state.due or state.prompts.open[-3:] if each.dice or each.choices]
    if asked and chance.random() < 0.6:
        prompt = asked[0]
        said = AnswerInput(choice=None if prompt.dice else chance.choice(list(prompt.choices)))
        answer_prompt(**who, prompt=prompt.key, said=said)
    elif chance.random() < 0.1 and (told := [each.event for each in state.timeline if each.event]):
        undo_event(**who, event=told[-1])
    else:
        game.log(FinalWhistle() if len(state.timeline) > 45 else any_.any_play(chance, state))


@pytest.mark.parametrize("seed", range(2))
def test_no_part_that_a_phone_keeps_is_ever_stale(cast, seed):
    chance = Random(seed)
    home = cast.add_team("Reds", kicker=True, apothecaries=1)
    stands = ["not-so-grandstand", "terracing", "grandstand"]
    cast.set_ground(home, *stands, "stream", "trees", "sloping-field", "stewarding")
    game = cast.match(home)
    phone = Phone(cast, game)
    for _ in range(90):
        try:
            do_anything(chance, game)
        except Refused:
            continue
        whole = OF_THE_MOMENT.sub("", phone.client.get(phone.poll, headers=HTMX).text)
        assert phone.look().split() == whole.split()
    assert game.state.phase == "after"


def test_an_answer_is_under_20_kb_and_hardly_grows(cast):
    home, away = (cast.add_team(name, kicker=True, apothecaries=1) for name in ("Reds", "Blues"))
    cast.set_ground(home, "not-so-grandstand", "terracing", "grandstand", "stream", "trees")
    game = cast.match(home, away).kick_off()
    phone = Phone(cast, game)
    passer, scorer = (f"home:{game.player('home', number)}" for number in (1, 2))

    def six_passes():
        return max(phone.tap(kind="completion", player=passer) for _ in range(6))

    phone.tap(kind="completion", player=passer)
    early = six_passes()
    more = {uuid4(): Feat("completion", "home", game.player("home", 1)) for _ in range(130)}
    log_plays(**as_(game.coach), match=game.match, plays=more)
    phone.look()
    assert six_passes() < min(early + 400, 20_000)
    assert phone.tap(kind="touchdown", player=scorer) < 20_000
    assert (
        phone.tap(kind="casualty", subject=f"away:{game.player('away', 3)}", cause="fall") < 20_000
    )
