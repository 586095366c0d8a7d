"""Who may do what, over every route that a league has."""

import pytest

from pbbl.leagues.access import Access
from pbbl.leagues.models import Act, League
from tests.support.cast import client_for
from tests.support.routes import LEAGUE_ROUTES, TEXT_ROUTES, BusyLeague

# Enough for any form that acts on a team or a match to reach its service.
A_VALID_FORM = {
    "reason": "Because.",
    "refuse": "",
    "price": "10k",
    "sequence": 1,
    "prompt": "x",
    "roll": "",
    "legs": 1,
    "name": "Name",
    "pick": "lineman",
}
ABOUT_A_TEAM = {"team_id", "player_id", "petition_id", "idea_id", "member_id", "challenge_id"}


@pytest.fixture
def busy(db):
    return BusyLeague()


def routes(*, naming):
    return [name for name, (_, parameters) in LEAGUE_ROUTES.items() if naming & {*parameters}]


def test_every_league_route_declares_who_may_open_it():
    assert all(isinstance(view.access, Access) for view, _ in LEAGUE_ROUTES.values())


def test_from_outside_a_members_only_league_looks_like_no_league(busy):
    League.objects.update(is_public=False)
    for client in (client_for(None), client_for(busy.stranger)):
        for name in LEAGUE_ROUTES:
            for send in (client.get, client.post):
                real, missing = (send(busy.address(name, slug=slug)) for slug in ("test", "none"))
                assert real.status_code == missing.status_code, name
                assert real.status_code == 404 or real.url.startswith("/accounts/login/"), name
                assert "The test league" not in real.text and "Orcs" not in real.text


def test_each_role_opens_the_pages_declared_for_it_and_no_get_writes(busy):
    roles = {
        Access.READER: client_for(busy.stranger),
        Access.MEMBER: client_for(busy.orcs.coach),
        Access.COMMISSIONER: client_for(busy.commissioner),
    }
    ranks, acts = list(roles), Act.objects.count()
    for name, (view, _) in LEAGUE_ROUTES.items():
        for role, client in roles.items():
            allowed = ranks.index(role) >= ranks.index(view.access)
            status = client.get(busy.address(name)).status_code
            assert status in ((200, 302, 405) if allowed else (403, 405)), (name, role)
    assert Act.objects.count() == acts


def test_a_coach_cannot_act_for_another_team_even_one_he_is_playing(busy):
    opponent, acts = client_for(busy.humans.coach), Act.objects.count()
    for name in routes(naming=ABOUT_A_TEAM):
        assert opponent.post(busy.address(name), A_VALID_FORM).status_code in (403, 405), name
    assert Act.objects.count() == acts


def test_a_coach_cannot_act_in_a_match_that_is_not_his(busy):
    bystander = client_for(busy.bystander)
    for name in routes(naming={"fixture_id"}):
        status = bystander.post(busy.address(name), A_VALID_FORM).status_code
        assert status in (403, 405) or name == "add_comment", name


def test_a_commissioner_cannot_reach_into_another_league(busy):
    other = BusyLeague("other")
    boss, acts = client_for(other.commissioner), Act.objects.count()
    for name in routes(naming={name for name in busy.arguments if name.endswith("_id")}):
        url = busy.address(name, slug="other")
        statuses = {boss.get(url).status_code, boss.post(url, A_VALID_FORM).status_code}
        assert statuses - {405} == {404}, name
    assert Act.objects.count() == acts


def test_a_write_needs_its_csrf_token(busy, client):
    client.handler.enforce_csrf_checks = True
    client.force_login(busy.commissioner.user)
    response = client.post(busy.address("revoke_invite"))
    assert response.status_code == 403 and "went stale" in response.text


def test_names_stay_text_on_every_page(db):
    busy = BusyLeague()
    for rows in (League.objects, busy.league.members, busy.orcs.players):
        rows.exclude(name="test-boss").update(name="<script>&")
    busy.league.teams.filter(name="Orcs").update(name="<script>&")
    boss = client_for(busy.commissioner)
    pages = [boss.get(busy.address(name)).text for name in TEXT_ROUTES]
    pages.append(boss.get(busy.address("match", fixture_id=busy.played.fixture.pk)).text)
    assert not any("<script>&" in page for page in pages)
    assert "&lt;script&gt;&amp;" in pages[-1]


@pytest.mark.parametrize("name", ["team_id", "fixture_id", "match_id", "number"])
def test_a_huge_id_is_not_found(busy, name):
    boss, huge = client_for(busy.commissioner), "9" * 30
    for route in routes(naming={name}):
        url = busy.address(route, **{name: 123456789}).replace("123456789", huge)
        assert boss.post(url).status_code == 404, route
