from xml.etree import ElementTree

import pytest

from pbbl.rules.stadiums.ground import Debt, Ground, Piece, ground_status
from pbbl.teams.models import Team
from stadiums.drawing import draw
from tests.rules.test_catalogue import EVERYTHING_ON as RULES

TEAM = Team(colour="#123456", trim="#fedcba")


def drawn(key, *debts, **options):
    pieces = (Piece(1, key),) if key == "high-walls" else (Piece(1, key), Piece(2, "high-walls"))
    svg = ElementTree.fromstring(
        draw(ground_status(Ground(pieces, debts), RULES), TEAM, RULES, **options)
    )
    groups = svg.findall(f"g[@data-piece='{key}']")
    return (
        svg,
        {group.get("class") for group in groups},
        tuple((p.get("d"), p.get("fill")) for g in groups for p in g),
    )


def test_every_upgrade_has_a_picture_of_its_own_and_is_named_in_the_text_alternative():
    pictures = set()
    for key, upgrade in RULES.catalogue.items():
        svg, states, shapes = drawn(key)
        assert shapes and states == {None} and upgrade.name in svg.get("aria-label"), key
        pictures.add(shapes)
    assert len(pictures) == len(RULES.catalogue)


@pytest.mark.parametrize("key", RULES.catalogue)
def test_disrepair_and_a_new_piece_show(key):
    svg, states, _ = drawn(key, Debt("d", "disrepair", 1, 1))
    assert states == {"unusable"} and "(in disrepair)" in svg.get("aria-label")
    assert drawn(key, new_pieces=[1])[1] == {"new"}


@pytest.mark.parametrize("key", ["not-so-grandstand", "terracing", "grandstand", "stadium"])
def test_a_collapse_is_rubble(key):
    _, states, rubble = drawn(key, Debt("d", "collapse", 1, 1))
    assert states == {"collapsed"} and rubble != drawn(key)[2]


def test_it_is_in_the_teams_colours():
    assert {TEAM.colour, TEAM.trim} <= {fill for _, fill in drawn("grandstand")[2]}
