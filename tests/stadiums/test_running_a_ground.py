import re

import pytest

from pbbl.rules.stadiums.ground import Pitch, ground_status
from pbbl.rules.stadiums.tables import Band, Forecast, Tables
from pbbl.teams import journal
from stadiums.models import Idea
from tests.stadiums.test_shop import grant, petition_for
from tests.support.cast import Cast, client_for, ground
from tests.support.reposting import post_and_confirm
from tests.support.values import K
from tests.test_bad_input import Forms

MOAT = {"name": "Moat", "kind": "homefield", "effect": "Roll a D6 for eels.", "moment": "half"}


@pytest.fixture
def coach(cast):
    return client_for(cast.orcs.coach)


@pytest.fixture
def boss(cast):
    return client_for(cast.commissioner)


def names(cast):
    return [each.name for each in ground_status(ground(cast.orcs), cast.league.rules).pieces]


def undo(cast, coach):
    coach.post(cast.url("undo_change", cast.orcs.pk, journal.next_to_undo(cast.orcs).pk))


def buy_as_shown(cast, coach, key, query=""):
    page = coach.get(cast.url("shop_item", cast.orcs.pk, key) + query).text
    [(action, fields)] = [form for form in Forms(page).found if "shown_price" in form[1]]
    if not query.startswith("?convert"):
        fields.pop("convert", None)
    fields.pop("work_out", None)  # The other button.
    return coach.post(action, fields)


def test_several_expansions_and_a_conversion_from_the_page(cast, coach):
    cast.buy(cast.orcs, "not-so-grandstand")
    buy_as_shown(cast, coach, "capacity-expansion", "?quantity=4")
    buy_as_shown(cast, coach, "grandstand", "?convert=1")
    assert (names(cast), cast.orcs.treasury) == (["Grandstand", "Capacity Expansion × 4"], 140 * K)
    assert (
        "converted from the Not-so-Grandstand for 90k"
        in coach.get(cast.url("ground", cast.orcs.pk)).text
    )


@pytest.mark.parametrize("upgrade", ["stadium", "astrogranite"])
def test_undo_gives_back_the_reduction_the_pitch_and_what_was_absorbed_or_scrapped(
    cast, coach, upgrade
):
    cast.set_treasury(cast.orcs, 900 * K)
    cast.buy(cast.orcs, "grandstand", "terracing", "sand-surface")
    grant(cast, cast.orcs, upgrade, 100 * K)
    before = ground(cast.orcs), cast.orcs.treasury
    cast.buy(cast.orcs, upgrade)
    assert ground(cast.orcs).pitch.dry == (7 if upgrade == "astrogranite" else 5)
    undo(cast, coach)
    assert (ground(cast.orcs), cast.orcs.treasury) == before


def test_scrapping_cancels_debts_and_walls_wait_for_their_roof(cast, coach):
    cast.buy(cast.orcs, "high-walls", "glass-roof")
    cast.start_season()
    cast.close_season()
    assert "Scrap it first" in coach.post(cast.url("scrap", cast.orcs.pk, 1), follow=True).text
    for piece in (2, 1):
        coach.post(cast.url("scrap", cast.orcs.pk, piece))
    assert (names(cast), ground(cast.orcs).debts, cast.orcs.treasury) == ([], (), 30 * K)


def test_the_public_page_shows_the_name_the_gates_and_what_to_expect(cast, coach):
    cast.buy(cast.orcs, "grandstand")
    coach.post(cast.url("name_ground", cast.orcs.pk), {"name": "Da <Pit>"})
    gate = cast.match().finish().state.gate.admitted
    html = client_for(None).get(cast.url("ground", cast.orcs.pk)).text
    page = " ".join(html.split())
    for shown in (
        "Da &lt;Pit&gt;",
        f"<b>{gate:,}</b> of 75,000",
        "Home gains a re-roll",
        "Wear affects play from 7",
    ):
        assert shown in page
    assert client_for(None).get(cast.url("grounds")).text.count('class="ground"') == 2


def test_a_coach_withdraws_is_refused_asks_again_and_sees_when_it_lapses(cast, coach, boss):
    post_and_confirm(coach, cast.url("withdraw_petition", petition_for(cast.orcs, "trees").pk))
    boss.post(
        cast.url("petition", petition_for(cast.orcs, "trees").pk), {"refuse": "", "note": "No."}
    )
    assert "Refused: a lower price on Trees" in coach.get(cast.url("league")).text
    grant(cast, cast.humans, "trees", 55 * K)
    third = petition_for(cast.orcs, "trees")
    assert "Granted at 55k" in boss.get(cast.url("petition", third.pk)).text
    boss.post(cast.url("petition", third.pk), {"price": "6"})
    boss.post(cast.url("reopen_petition", third.pk))
    boss.post(cast.url("petition", third.pk), {"price": "60"})
    home = coach.get(cast.url("league")).text
    assert (
        "Trees for 60k" in home
        and "It lapses when Season 1 closes" in home
        and "Refused" not in home
    )
    assert "Withdrawn" in client_for(None).get(cast.url("petitions")).text


def test_a_new_idea_is_priced_bought_drawn_brought_up_and_billed_in_its_league_only(
    cast, coach, boss
):
    coach.post(cast.url("propose", cast.orcs.pk), MOAT)
    idea = Idea.objects.get()
    assert "propose a new upgrade: Moat" in boss.get(cast.url("inbox")).text
    boss.post(
        cast.url("idea", idea.pk), MOAT | {"name": "Eel Moat", "price": "90k", "reduction": 25}
    )
    key = f"idea-{idea.pk}"
    buy_as_shown(cast, coach, key)
    assert cast.orcs.treasury == (330 - 68) * K
    assert f'data-piece="{key}"' in coach.get(cast.url("ground", cast.orcs.pk)).text
    game = cast.match().kick_off()
    console = coach.get(cast.url("match", game.fixture.pk)).text
    assert re.search(r"each half</h3>\s*<ul[^>]*>\s*<li>.*Eel Moat.*for eels", console)
    game.finish()
    cast.close_season()
    assert [(bill.label, bill.amount) for bill in cast.orcs.bills.all()] == [("Eel Moat", 9 * K)]
    assert (key in Cast("other").league.rules.catalogue, cast.findings()) == (False, [])


def test_an_idea_needs_a_name_of_its_own_and_can_be_refused(cast, coach, boss):
    assert (
        "already has an upgrade"
        in coach.post(cast.url("propose", cast.orcs.pk), MOAT | {"name": "trees"}).text
    )
    coach.post(cast.url("propose", cast.orcs.pk), MOAT)
    boss.post(cast.url("idea", Idea.objects.get().pk), {"refuse": "", "note": "No eels."})
    assert "No eels." in coach.get(cast.url("league")).text and not cast.league.rules.inventions


def test_a_new_list_price_is_asked_again_and_a_withdrawn_upgrade_is_not_sold(cast, coach, boss):
    boss.post(cast.url("edit_upgrade", "trees"), {"price": "95k", "on_sale": "on"})
    boss.post(cast.url("edit_upgrade", "stumps"), {"price": "80k"})
    stale = coach.post(cast.url("buy", cast.orcs.pk, "trees"), {"shown_price": 80 * K}, follow=True)
    assert "is 95k, not the" in stale.text
    assert (
        "withdrawn it from sale"
        in coach.post(cast.url("buy", cast.orcs.pk, "stumps"), follow=True).text
    )
    assert names(cast) == []


def table_rows(*rows, columns):
    return {
        f"{n}-{name}": cell
        for n, row in enumerate(rows)
        for name, cell in zip(("from", "to", *columns), row, strict=True)
    }


def test_the_tables_are_edited_checked_and_restored(cast):
    url = cast.url("edit_tables")
    gap = cast.send_action(
        url, "maintenance", **table_rows(("", 3, "50%"), (5, "", "0"), columns=["bill"])
    )
    assert "no row covers 4" in gap.text and 'value="50%"' in gap.text
    cast.send_action(
        url, "maintenance", **table_rows((4, "", "0"), ("", 3, "1/3"), columns=["bill"])
    )
    cast.send_action(
        url,
        "weather",
        **table_rows(
            (2, 11, "nice", ""), (12, 12, "snowy", "d3 + 2"), columns=["kind", "severity"]
        ),
    )
    tables = cast.league.rules.tables
    assert tables.maintenance == (Band(None, 3, "1/3"), Band(4, None, "0"))
    assert tables.weather[1].result == Forecast("snowy", 2, 3)
    page = client_for(None).get(cast.url("tables")).text
    assert page.count("Changed by this league") == 2 and "PBBL League's own" in page
    assert cast.send_action(url, "reset").status_code == 422
    cast.send_action(url, "reset", is_sure="on")
    assert cast.league.rules.tables == Tables()


def entered(cast, boss, *pieces, team=None, **more):
    form = {
        f"piece-{n}-{name}": value
        for n, piece in enumerate(pieces)
        for name, value in piece.items()
    }
    return boss.post(
        cast.url("enter_ground", (team or cast.orcs).pk), form | more | {"reason": "Moving in."}
    )


def test_a_league_moves_in_with_a_whole_ground(cast, boss, coach):
    entered(
        cast,
        boss,
        {"upgrade": "stadium", "age": 3, "seats": 55_000},
        {"upgrade": "capacity-expansion", "count": 4},
        {"upgrade": "floodlights", "age": 1, "disrepair": "14k"},
        {"upgrade": "graveyard"},
        wet=8,
        **{"grant-0-upgrade": "trees", "grant-0-price": "10k"},
    )
    now = ground(cast.orcs)
    assert (ground_status(now, cast.league.rules).seats, now.pitch, cast.orcs.treasury) == (
        154_000,
        Pitch(wet=8),
        330 * K,
    )
    assert (
        "a league has only one"
        in entered(cast, boss, {"upgrade": "graveyard"}, team=cast.humans).text
    )

    coach.post(cast.url("pay", cast.orcs.pk, now.debts[0].id))
    cast.buy(cast.orcs, "trees")
    for form in ({"fire": ""}, {}):
        coach.post(cast.url("necromancer", cast.orcs.pk), form)
    assert (cast.orcs.treasury, cast.findings()) == ((330 - 14 - 10 - 50) * K, [])
    assert "has changed since" in entered(cast, boss, as_shown="stale").text


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ([{"upgrade": "terracing"}] * 5, "4 stands at most"),
        ([{"upgrade": "glass-roof"}], "needs High Walls"),
        ([{"upgrade": "sand-surface"}, {"upgrade": "astrogranite"}], "one surface"),
        ([{"upgrade": "stadium"}, {"upgrade": "terracing"}], "absorbs its stands"),
        ([{"age": 3}], "Say which piece"),
        ([{"upgrade": "trees"}] * 2, "listed 2 times"),
        ([{"upgrade": "trees", "collapse": "5k"}], "cannot collapse"),
    ],
)
def test_a_ground_that_could_not_be_built_is_refused(cast, boss, pieces, cause):
    response = entered(cast, boss, *pieces)
    assert (response.status_code, cause in response.text, names(cast)) == (422, True, [])


def test_a_correction_keeps_a_bills_identity_and_a_standing_grant(cast, boss):
    cast.buy(cast.orcs, "stumps")
    cast.start_season()
    cast.close_season()
    grant(cast, cast.orcs, "trees", 60 * K)
    boss.post(cast.url("edit_upgrade", "trees"), {"price": "50k", "on_sale": "on"})
    [bill] = ground(cast.orcs).debts
    more = {"grant-0-upgrade": "trees", "grant-0-price": "60k", "reroll_bills": 1}
    entered(cast, boss, {"upgrade": "stumps", "disrepair": "8k"}, **more)
    reroll, lapsed = ground(cast.orcs).debts
    assert (reroll.amount, lapsed) == (60 * K, bill.but(kind="disrepair"))
    cast.start_season()
    assert cast.orcs.rerolls == 2  # This league has no re-roll upkeep.


def test_a_scrapped_graveyard_cannot_be_brought_back(cast, boss, coach):
    entered(cast, boss, {"upgrade": "graveyard"})
    post_and_confirm(coach, cast.url("scrap", cast.orcs.pk, 1))
    assert (names(cast), journal.next_to_undo(cast.orcs)) == ([], None)


def test_a_grant_is_never_a_worse_price_or_for_something_owned(cast, boss):
    grant(cast, cast.orcs, "trees", 20 * K)
    url = cast.url("petition", petition_for(cast.orcs, "trees").pk)
    assert "hold a grant at 20k" in boss.post(url, {"price": "30k"}).text
    cast.buy(cast.orcs, "trees")
    assert "Already owned" in boss.post(url, {"price": "10k"}).text
