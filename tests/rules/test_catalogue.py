"""No upgrade is only a name and a price, and the shop's advice is honest."""

from fractions import Fraction

import pytest

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import advice, catalogue, pitch, weather
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.effects import Built, Granted, Owed, fold
from pbbl.rules.stadiums.ground import Debt, Grant, Ground, Piece, Pitch, ground_status
from pbbl.rules.stadiums.reminders import reminders
from pbbl.rules.stadiums.tables import Band, coverage_problem
from pbbl.rules.stadiums.upgrades.stream import Stream
from pbbl.rules.stadiums.upkeep import liabilities
from pbbl.rules.stadiums.venue import venue_of
from tests.support.values import MOAT, RULES, K, ground_with, offer_of, roster_of

EVERYTHING_ON = Rules(reroll_upkeep=True, inventions=(MOAT.but(key="moat", price=50 * K),))


def what_it_does(ground, rules=EVERYTHING_ON):
    at = venue_of(ground, Ground(), rules)
    snow = weather.Weather("snowy", 4)
    bills = liabilities(ground, 3, 60 * K, rules)
    return {
        "seats": at.seats,
        "reminders": list(reminders(at)),
        "wear": pitch.wear(at, snow, 4).worn(at.ground.pitch),
        "re-rolls at risk": sum(bill.piece is None for bill in bills),
    }


@pytest.mark.parametrize("key", EVERYTHING_ON.catalogue)
def test_each_upgrade_makes_a_difference_until_it_is_in_disrepair(key):
    without = Ground(pitch=Pitch(dry=2))
    if EVERYTHING_ON.catalogue[key].group == "roof":
        without = ground_with("high-walls", on=without)
    with_it = fold(without, [Built(Piece(9, key))])
    lapsed = fold(with_it, [Owed(Debt("bill", "disrepair", K, 9))])
    assert what_it_does(with_it) != what_it_does(without)
    assert what_it_does(lapsed) == what_it_does(without)


def test_with_the_stadium_rules_off_nothing_does_anything():
    everything = Ground(
        tuple(Piece(n, key) for n, key in enumerate(built_in_upgrades())), pitch=Pitch(9, 9, 9, 9)
    )
    off = Rules(stadiums=False)
    assert what_it_does(everything, off) == what_it_does(Ground(), off)
    assert liabilities(everything, 3, 60 * K, off) == []


def test_a_new_construction_counts_and_rolls_but_takes_no_edge_and_is_not_absorbed():
    ground = ground_with("grandstand", "not-so-grandstand", "moat", "stadium", rules=EVERYTHING_ON)
    assert [each.name for each in ground_status(ground, EVERYTHING_ON).pieces] == [
        "Moat",
        "Stadium",
    ]
    assert (
        "dearer stand"
        in offer_of(
            "grandstand", ground_with("moat", rules=EVERYTHING_ON), EVERYTHING_ON, convert=1
        ).obstacle
    )


def granted(upgrade, price, ground=None):
    return fold(ground or Ground(), [Granted(Grant("g", upgrade, price * K))])


def test_a_grant_serves_one_expansion_and_a_conversion_never_pays_out():
    assert (
        offer_of("capacity-expansion", granted("capacity-expansion", 4), quantity=3).price == 24 * K
    )
    assert (
        offer_of("grandstand", granted("grandstand", 50, ground_with("terracing")), convert=1).price
        == 0
    )


def test_a_grant_is_not_spent_when_the_list_price_has_fallen_below_it():
    offer = offer_of("trees", granted("trees", 60), Rules(prices={"trees": 50 * K}))
    assert (offer.price, offer.grant) == (50 * K, None)


@pytest.mark.parametrize(
    ("owned", "wanted", "options"),
    [("terracing", "grandstand", {"convert": 1}), ("capacity-expansion", "capacity-expansion", {})],
)
def test_a_piece_that_owes_cannot_be_converted_or_enlarged(owned, wanted, options):
    owing = fold(ground_with(owned), [Owed(Debt("bill", "upkeep", K, 1))])
    assert offer_of(wanted, owing, **options).obstacle.startswith("First pay")


def ahead(upgrade, rules=RULES, rerolls=0):
    return advice.upkeep_ahead(
        offer_of(upgrade, Ground(), rules), Ground(), roster_of("orc", rerolls=rerolls), rules
    )


def test_upkeep_ahead_is_exact_or_expected():
    assert [str(each.piece) for each in ahead("dugout-facilities")] == [
        "16k",
        "32k",
        "48k",
        "64k",
        "80k",
    ]
    # At age 1: 15k on a 2D6 of 5 to 7, and 30k on 2 to 4, is (15 × 15 + 30 × 6) / 36 = 11.25k.
    assert [str(each.piece) for each in ahead("grandstand")][:2] == ["0k", "about 11k"]
    first = ahead("training-room", EVERYTHING_ON, rerolls=3)[0]
    assert (first.before.amount, first.after.amount) == (60 * K, 30 * K)


def test_core_gates_pass_35000_in_16_per_cent_of_matches_at_fan_factor_9():
    chances = advice.crowds(9, [9], RULES)
    assert sum(chances.values()) == 1
    assert sum(chance for size, chance in chances.items() if size > 35_000) == Fraction(206, 1296)


@pytest.mark.parametrize(
    ("owned", "wanted", "warning"),
    [
        (["grandstand"], "grandstand", "one roll for a re-roll each half"),
        (["underworld-contacts"], "icon-of-the-chaos-gods", "only one of the two"),
        (["sand-surface"], "astrogranite", "scraps your Sand Surface"),
        (["terracing"], "walled-sidelines", "cancels the pushed-off effect of the Terracing"),
        (["walled-sidelines"], "grandstand", "cancels the pushed-off effect of the Grandstand"),
        (["high-walls", "floodlights"], "glass-roof", "cancels the Floodlights"),
        (["grandstand", "terracing"], "stadium", "absorbs your Grandstand and Terracing"),
        (
            [],
            "terracing",
            "35,000 in 16% of home matches, and fill all 50,000 almost never",
        ),
    ],
)
def test_the_shop_warns(owned, wanted, warning):
    ground = ground_with(*owned)
    assert warning in " ".join(
        advice.warnings(offer_of(wanted, ground), ground, RULES, fan_factor=9, visitors=[9])
    )


def test_seats_that_will_fill_get_no_warning_unless_too_few_to_earn():
    rules = Rules(fans="classic", seat_income=10 * K)
    said = advice.warnings(
        offer_of("terracing", Ground()), Ground(), rules, fan_factor=10, visitors=[10]
    )
    assert said == []
    too_few = offer_of("capacity-expansion", Ground(), quantity=4)
    [said] = advice.warnings(too_few, Ground(), rules, fan_factor=10, visitors=[10])
    assert "The next step needs 6,000 more seats" in said


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([(7, 12), (2, 6)], ""),
        ([(None, 6), (7, None)], ""),
        ([(2, 5), (7, 12)], "no row covers 6"),
        ([(3, 12)], "no row covers 2"),
        ([(2, 11)], "no row covers 12"),
        ([(2, 7), (7, 12)], "2–7 and 7–12 overlap"),
        ([(2, None), (9, 12)], "overlap"),
        ([(12, 2)], "runs backwards"),
        ([], "at least one row"),
    ],
)
def test_a_table_has_one_row_for_every_roll(rows, problem):
    found = coverage_problem([Band(low, high, 0) for low, high in rows], 2, 12)
    assert problem in found and bool(found) == bool(problem)


def test_two_upgrades_cannot_share_a_key(monkeypatch):
    class Brook(Stream):
        name = "Brook"

    monkeypatch.setattr(catalogue, "subclasses_in", lambda package, base: [Stream, Brook])
    with pytest.raises(ValueError, match="Brook and Stream share the key stream"):
        catalogue.built_in_upgrades.__wrapped__()
