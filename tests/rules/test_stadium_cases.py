"""The worked stadium cases about building and upkeep. Those of a match day are beside this."""

from collections import Counter

import pytest

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import upkeep
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.contingent import SeasonRecord, claims
from pbbl.rules.stadiums.dues import Dues
from pbbl.rules.stadiums.effects import Aged, DebtEnded, Granted, Owed, fold
from pbbl.rules.stadiums.gate import Gate, seat_income
from pbbl.rules.stadiums.ground import Debt, Grant, Ground, ground_status
from tests.support.values import RULES, K, ground_with, offer_of

EXPANSION = "capacity-expansion"


def aged(ground, seasons):
    return fold(ground, [Aged()] * seasons)


def bills(ground, *totals, rules=RULES, rerolls=0):
    found = upkeep.liabilities(ground, rerolls, 60 * K, rules)
    dice = iter(totals)
    return [
        each.charge(rules.upkeep, rules.tables, next(dice) if each.dice else 0).amount // K
        for each in found
    ]


def test_the_catalogue_has_28_upgrades():
    kinds = Counter(upgrade.kind for upgrade in built_in_upgrades().values())
    assert kinds == {"construction": 5, "homefield": 7, "stadium": 14, "contingent": 2}
    assert sum(upgrade.price for upgrade in built_in_upgrades().values()) == 3_140 * K


def test_case_1_seats_and_construction():
    status = ground_status(ground_with("grandstand", "terracing", *[EXPANSION] * 3), RULES)
    assert (status.seats, status.construction) == (93_000, 280 * K)


def test_case_2_a_stadium_needs_250k_of_construction():
    ground = ground_with("grandstand", "not-so-grandstand", *[EXPANSION] * 3)
    assert offer_of("stadium", ground).obstacle == "Needs 10k more of construction."
    assert offer_of("stadium", ground_with(EXPANSION, on=ground)).obstacle == ""


def test_case_3_a_reduced_stand_counts_at_list_price():
    granted = fold(Ground(), [Granted(Grant("g", "grandstand", 90 * K))])
    assert offer_of("grandstand", granted).price == 90 * K
    ground = ground_with("grandstand", "terracing", on=granted)
    assert (offer_of("stadium", ground).price, ground.grants) == (300 * K, ())
    status = ground_status(ground_with("stadium", on=ground), RULES)
    assert (len(status.pieces), status.seats, status.usable_stands) == (1, 150_000, [])


def test_case_4_a_stadium_takes_the_oldest_age():
    ground = ground_with("grandstand", "stadium", on=aged(ground_with("terracing"), 2))
    assert bills(ground, 5) == [60]


def test_case_5_a_converted_stand_keeps_its_age():
    ground = aged(ground_with("not-so-grandstand"), 1)
    offer = offer_of("grandstand", ground, convert=1)
    [stand] = (status := ground_status(fold(ground, offer.effects), RULES)).pieces
    assert (offer.price, status.seats, stand.piece.age) == (90 * K, 75_000, 1)


def test_case_6_there_is_no_fifth_stand():
    assert "No free edge" in offer_of("terracing", ground_with(*["terracing"] * 4)).obstacle


def test_case_8_the_gate_is_capped_but_fame_is_not():
    gate = Gate(30_000, 14_000, ground_status(Ground(), RULES).seats)
    assert (gate.admitted, gate.turned_away) == (35_000, 9_000)
    assert (gate.fame("home"), gate.fame("away")) == (2, 0)


def test_case_9_seat_income():
    gate = Gate(41_000, 38_000, ground_status(ground_with("grandstand"), RULES).seats)
    assert (gate.admitted, seat_income(gate, Rules(seat_income=10 * K))) == (75_000, 40 * K)


@pytest.mark.parametrize(
    ("setting", "expected"), [("cumulative", [16, 32, 48]), ("flat", [16] * 3)]
)
def test_case_21_upkeep_grows(setting, expected):
    dugout, rules = ground_with("dugout-facilities"), Rules(upkeep=setting)
    assert [bills(aged(dugout, age), rules=rules)[0] for age in range(3)] == expected


def test_upkeep_never_passes_the_list_price():
    assert bills(aged(ground_with("dugout-facilities"), 14)) == [160]


def test_case_22_constructions_roll_from_their_second_season_end():
    stand = ground_with("grandstand")
    assert [bills(stand), bills(aged(stand, 1), 7), bills(aged(stand, 4), 4)] == [[], [15], [50]]


def test_case_23_a_roof_is_unusable_while_its_walls_are():
    owing = fold(ground_with("high-walls", "glass-roof"), [Owed(Debt("b", "upkeep", 10 * K, 1))])
    assert len(ground_status(owing, RULES).usable) == 2
    lapsed = fold(owing, Dues(owing, RULES).at_season_start()[0])
    assert ground_status(lapsed, RULES).usable == []
    assert bills(lapsed) == [20]  # The roof is still billed, and the walls are not.
    assert len(ground_status(fold(lapsed, [DebtEnded("b", paid=True)]), RULES).usable) == 2


def test_case_24_reroll_upkeep():
    rules = Rules(reroll_upkeep=True)
    assert bills(Ground(), 1, 2, 3, 6, rules=rules, rerolls=4) == [60, 60, 0, 0]
    trained = ground_with("training-room", rules=rules)
    assert bills(trained, 1, rules=rules, rerolls=4) == [10, 60]


def record(team, place, deaths=0, gates=(20_000,), fixtures=1):
    return SeasonRecord(team, place, fixtures, len(gates), gates, deaths, 0)


def test_case_25_the_graveyard_passes_only_between_teams_that_tied():
    graveyard = claims([record(1, 2, 3), record(2, 7, 3), record(3, 8, 2)], RULES)[0]
    assert (graveyard.upgrade, graveyard.teams) == ("graveyard", (2, 1))


def test_case_26_no_deaths_no_graveyard():
    assert [claim.upgrade for claim in claims([record(1, 1), record(2, 2)], RULES)] == ["snotlings"]


def test_snotlings_go_by_the_exact_average_of_teams_that_played_half_their_fixtures():
    records = [
        record(1, 1, gates=(10_000, 10_000, 11_000), fixtures=6),
        record(2, 2, gates=(10_000, 11_000), fixtures=4),
        record(3, 3, gates=(5_000,), fixtures=3),
    ]
    assert claims(records, RULES)[0].teams == (1,)


@pytest.mark.parametrize(
    ("owned", "wanted", "obstacle"),
    [
        ([], "glass-roof", "Needs High Walls."),
        (["trees"], "trees", "Already owned."),
        ([], "training-room", "This league plays without re-roll upkeep."),
        (
            ["grandstand", "terracing", "stadium"],
            "terracing",
            "The Stadium already fills every edge.",
        ),
        ([], "snotlings", "Never sold."),
    ],
)
def test_the_shop_names_the_obstacle(owned, wanted, obstacle):
    assert offer_of(wanted, ground_with(*owned)).obstacle.startswith(obstacle)


def test_a_new_roof_scraps_the_old():
    glazed = ground_with("high-walls", "glass-roof")
    assert [each.name for each in offer_of("opaque-roof", glazed).displaces] == ["Glass Roof"]
    pieces = ground_with("opaque-roof", on=glazed).pieces
    assert [piece.upgrade for piece in pieces] == ["high-walls", "opaque-roof"]
