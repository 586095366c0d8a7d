import re
from uuid import uuid4

import pytest

from pbbl.teams.models import Team
from tests.support.cast import client_for, roster

FORM = {
    "name": "Åsa's Bräwlers & Co",
    "race": "undead",
    "colour": "#112233",
    "trim": "#ffffff",
    "count-zombie": 9,
    "count-mummy": 2,
    "kicker": "zombie",
    "rerolls": 2,
    "name-mummy-1": "D'Örk",
    "create": "",
}


@pytest.fixture
def coach(cast):
    return client_for(cast.add_member("new"))


def test_a_team_is_made_and_paid_for(cast, coach):
    coach.post(cast.url("new_team"), FORM)
    team = Team.objects.get(name=FORM["name"])
    squad = roster(team).squad
    assert (team.treasury, team.roster_value, team.rerolls) == (240_000, 760_000, 2)
    assert (len(squad), squad[0].name, len({player.name for player in squad})) == (11, "D'Örk", 11)
    assert [player.title for player in squad if "Kick" in player.skills] == ["Kicker (Zombie)"]
    assert cast.findings() == []


def test_a_double_tap_makes_one_team(cast, coach):
    form = FORM | {"token": uuid4()}
    first, second = (coach.post(cast.url("new_team"), form) for _ in range(2))
    assert first.url == second.url
    assert Team.objects.count() == 3


def test_the_running_total_makes_nothing(cast, coach):
    form = {name: value for name, value in FORM.items() if name != "create"}
    response = coach.post(cast.url("new_team"), form, headers={"HX-Request": "true"})
    assert "760k" in response.text and "<html" not in response.text
    assert Team.objects.count() == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rerolls": 8}, "180k over the budget"),
        ({"count-mummy": 3}, "0 to 2."),
        ({"name": "ORCS"}, "already has a team called"),
        ({"colour": "red;x:y"}, "Pick a colour"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(cast, coach, change, cause):
    response = coach.post(cast.url("new_team"), FORM | change)
    assert response.status_code == 422
    assert cause in response.text and "D&#x27;Örk" in response.text
    assert Team.objects.count() == 2


def test_a_draft_is_kept_until_the_team_is_made(cast, coach):
    coach.post(cast.url("new_team"), {name: FORM[name] for name in FORM if name != "create"})
    page = coach.get(cast.url("new_team")).text
    assert "D&#x27;Örk" in page and "760k" in page
    coach.post(cast.url("new_team"), FORM)
    assert "760k" not in coach.get(cast.url("new_team")).text


def test_names_are_suggested_for_those_who_have_none(cast, coach):
    form = {name: FORM[name] for name in FORM if name != "create"} | {"suggest": ""}
    names = re.findall(
        r'name="name-[\w-]+" value="([^"]+)"', coach.post(cast.url("new_team"), form).text
    )
    assert (len(set(names)), names[0]) == (11, "D&#x27;Örk")


def test_a_count_is_used_as_it_was_validated(cast, coach):
    coach.post(cast.url("new_team"), FORM | {"rerolls": "3.0"})
    assert Team.objects.get(name=FORM["name"]).rerolls == 3


def test_only_a_commissioner_makes_a_team_for_someone_else(cast, coach):
    boss = client_for(cast.commissioner)
    boss.post(cast.url("members"), {"name": "Grandad"})
    guest = cast.league.members.get(name="Grandad", user=None)
    coach.post(cast.url("new_team"), FORM | {"coach": guest.pk, "name": "Mine"})
    boss.post(cast.url("new_team"), FORM | {"coach": guest.pk})
    assert [team.name for team in guest.teams.all()] == [FORM["name"]]
