"""An upgrade is one class: nothing else in the product has to know of it."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from pbbl.rules.dice import D3
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.teams.models import LedgerRow
from tests.matches.test_paper import send
from tests.support.cast import Game, client_for
from tests.support.values import K


class BeerTent(Upgrade):
    key = "beer-tent"
    name = "Beer Tent"
    price = 40 * K
    effect = "It takes D3 × 10k at each home match."
    rulings = ("Visitors drink too.",)
    reminder = {"after": "Home rolls a D3 for its takings."}

    def after_match(self, match):
        prompt = Prompt(rule=self.key, title="The Beer Tent", hint="", side="home", dice=D3)
        if reply := match.ask(prompt):
            match.pay("home", self.name, reply.total * 10 * K)
            match.note(reply, f"The Beer Tent takes {reply.total * 10}k.", stands_out=True)


@pytest.fixture
def coach(cast, monkeypatch):
    """Of the Orcs, who have bought one from its page in the shop."""
    monkeypatch.setitem(built_in_upgrades(), BeerTent.key, BeerTent())
    client = client_for(cast.orcs.coach)
    assert "Beer Tent" in client.get(cast.url("shop", cast.orcs.pk)).text
    client.post(cast.url("buy", cast.orcs.pk, "beer-tent"))
    return client


def takings(cast):
    rows = LedgerRow.objects.filter(change__team=cast.orcs, label="Beer Tent v Humans")
    return [row.amount for row in rows]


def test_it_is_bought_drawn_and_billed(cast, coach):
    assert cast.orcs.treasury == 290 * K
    assert 'data-piece="beer-tent"' in coach.get(cast.url("ground", cast.orcs.pk)).text
    cast.start_season()
    cast.close_season()
    assert [(bill.label, bill.amount) for bill in cast.orcs.bills.all()] == [("Beer Tent", 4 * K)]


def test_the_console_asks_for_its_roll_and_the_settlement_pays(cast, coach):
    game = cast.match().kick_off().whistle()
    console = coach.get(cast.url("match", game.fixture.pk)).text
    assert "The Beer Tent" in console and "#beer-tent" in console
    game.answer("beer-tent", 2).finish()
    assert (takings(cast), cast.findings()) == ([20 * K], [])
    assert "The Beer Tent takes 20k." in coach.get(cast.url("match", game.fixture.pk)).text


def test_the_quick_report_asks_for_its_roll(cast, coach):
    fixture = cast.fixture()
    assert "The Beer Tent" in coach.get(cast.url("quick_report", fixture.pk)).text
    assert send(cast, fixture, **{"beer-tent-home": 3}).status_code == 302
    Game(fixture).finish()
    assert takings(cast) == [30 * K]


def test_it_does_nothing_away_from_home(cast, coach):
    assert "beer-tent" not in cast.match(cast.humans, cast.orcs).kick_off().whistle().due


def test_it_stands_in_the_match_sheet_the_rule_book_and_the_api(cast, coach):
    sheet = PdfReader(BytesIO(coach.get(cast.url("match_sheet", cast.fixture().pk)).content))
    printed = " ".join(page.extract_text() for page in sheet.pages)
    assert "Home rolls a D3 for its takings." in printed and "The Beer Tent" in printed
    book = coach.get(cast.url("rule_chapter", BeerTent.kind)).text
    assert BeerTent.effect in book and "Visitors drink too." in book
    listed = {each["key"]: each for each in coach.get("/api/v1/rules/upgrades").json()}
    assert listed["beer-tent"]["price"] == 40 * K
