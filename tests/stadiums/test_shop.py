import pytest
from django.utils.html import escape

from pbbl.core.refusals import Forbidden, Refused
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.teams.models import LedgerRow
from stadiums.services.petitions import ask_for_reduction, rule_on_petition
from stadiums.services.purchases import buy_upgrade
from tests.support.cast import as_, client_for, ground
from tests.support.values import K


def petition_for(team, upgrade):
    return ask_for_reduction(**as_(team.coach), team=team, upgrade=upgrade, reason="We have wood.")


def grant(cast, team, upgrade, price):
    petition = petition_for(team, upgrade)
    rule_on_petition(**as_(cast.commissioner), petition=petition, price=price, note="")
    return petition


def test_the_shop_lists_every_upgrade_with_its_effect(cast):
    page = client_for(cast.orcs.coach).get(cast.url("shop", cast.orcs.pk)).text
    for upgrade in built_in_upgrades().values():
        assert upgrade.name in page
        assert escape(upgrade.as_read_by(cast.league.rules).effect) in page


@pytest.mark.parametrize(
    ("upgrade", "cause"), [("glass-roof", "High Walls"), ("stream", "20k more gold")]
)
def test_a_refused_purchase_changes_nothing(cast, upgrade, cause):
    cast.set_treasury(cast.orcs, 100 * K)
    acts = cast.league.acts.count()
    with pytest.raises(Refused, match=cause):
        cast.buy(cast.orcs, upgrade)
    assert (cast.orcs.treasury, cast.league.acts.count()) == (100 * K, acts)


def test_a_grant_serves_one_piece_of_one_team(cast):
    grant(cast, cast.orcs, "terracing", 40 * K)
    cast.buy(cast.humans, "terracing")
    cast.buy(cast.orcs, "terracing", "terracing")
    rows = LedgerRow.objects.filter(label__startswith="Terracing").order_by("id")
    assert [(row.label, row.amount) for row in rows] == [
        ("Terracing", -100 * K),
        ("Terracing (reduced from 100k)", -40 * K),
        ("Terracing", -100 * K),
    ]
    assert (cast.orcs.treasury, cast.findings()) == (190 * K, [])


def test_a_refused_petition_leaves_the_list_price(cast):
    petition = petition_for(cast.orcs, "trees")
    form = {"refuse": "", "price": "nonsense", "note": "Orcs burn trees."}
    client_for(cast.commissioner).post(cast.url("petition", petition.pk), form)
    page = client_for(cast.orcs.coach).get(cast.url("shop_item", cast.orcs.pk, "trees")).text
    assert "Orcs burn trees." in page and "Buy for 80k" in page


def test_a_petition_is_ruled_on_once_by_a_commissioner_for_less_than_the_list_price(cast):
    petition = petition_for(cast.orcs, "trees")
    with pytest.raises(Refused, match="has yet to answer"):
        petition_for(cast.orcs, "trees")
    with pytest.raises(Forbidden):
        rule_on_petition(**as_(cast.orcs.coach), petition=petition, price=0, note="")
    with pytest.raises(Refused, match="less than the list price"):
        rule_on_petition(**as_(cast.commissioner), petition=petition, price=80 * K, note="")
    rule_on_petition(**as_(cast.commissioner), petition=petition, price=0, note="")
    with pytest.raises(Refused, match="already granted"):
        rule_on_petition(**as_(cast.commissioner), petition=petition, price=10 * K, note="")
    assert [each.price for each in ground(cast.orcs).grants] == [0]


def test_a_ruling_on_his_own_team_is_marked(cast):
    grant(cast, cast.add_team("Own", coach=cast.commissioner), "trees", 0)
    grant(cast, cast.orcs, "trees", 0)
    rulings = cast.league.acts.filter(kind="rule_on_petition").order_by("id")
    assert [act.on_own_team for act in rulings] == [True, False]


def test_the_price_shown_is_the_price_charged(cast):
    grant(cast, cast.orcs, "terracing", 40 * K)
    cast.buy(cast.orcs, "terracing")
    with pytest.raises(Refused, match="is 100k, not the 40k"):
        buy_upgrade(**as_(cast.orcs.coach), team=cast.orcs, upgrade="terracing", shown_price=40 * K)


def order(cast, upgrade, **typed):
    url = cast.url("buy", cast.orcs.pk, upgrade)
    return client_for(cast.orcs.coach).post(url, typed, follow=True).text


def test_a_figure_typed_after_the_price_was_shown_is_priced_and_kept_but_not_bought(cast):
    shown = order(cast, "capacity-expansion", quantity=25, shown_price=10 * K)
    assert "is 250k, not the 10k that was shown" in shown and "Buy 25 for 250k" in shown
    assert cast.orcs.treasury == 330 * K
    shown = order(cast, "capacity-expansion", quantity=25, shown_price=250 * K)
    assert "Bought: 25 Capacity Expansions" in shown and cast.orcs.treasury == 80 * K


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("0", "equal to 1"), ("501", "equal to 500"), ("2.5", "a whole number"), ("", "required")],
)
def test_a_quantity_that_cannot_be_bought_says_why_and_stays_in_its_box(cast, typed, cause):
    shown = order(cast, "capacity-expansion", quantity=typed, shown_price=10 * K)
    assert cause in shown and f'name="quantity" value="{typed}"' in shown
    assert "shown_price" not in shown and cast.orcs.treasury == 330 * K


def test_a_conversion_is_called_one(cast):
    assert "Bought: Terracing." in order(cast, "terracing")
    assert "Converted the stand to Grandstand." in order(cast, "grandstand", convert=1)
