import re
from functools import partial
from uuid import uuid4

import pytest

from pbbl.teams.models import SavedDraft, Team
from tests.support.cast import Cast, client_for, roster
from tests.support.racing import all_at_once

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
TYPED = {name: value for name, value in FORM.items() if name != "create"}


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
    response = coach.post(cast.url("new_team"), TYPED, headers={"HX-Request": "true"})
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
    coach.post(cast.url("new_team"), TYPED)
    page = coach.get(cast.url("new_team")).text
    assert "D&#x27;Örk" in page and "760k" in page
    coach.post(cast.url("new_team"), FORM)
    assert "760k" not in coach.get(cast.url("new_team")).text


def test_names_are_suggested_for_those_who_have_none(cast, coach):
    form = TYPED | {"suggest": ""}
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


def change(cast, coach, **fields):
    """Sends the form as the page does by itself, after each change."""
    return coach.post(cast.url("new_team"), TYPED | fields, headers={"HX-Request": "true"})


@pytest.mark.parametrize(
    ("fields", "players", "said"),
    [
        ({"count-zombie": 17, "count-mummy": 0}, 17, "16 players at most"),
        ({"count-zombie": 99}, 101, "16 players at most"),
        ({"count-mummy": "2.5"}, 9, "Mummy: “2.5” is not counted. Type a whole number, 0 to 2."),
        ({"count-mummy": -1}, 9, "Mummy: “-1” is not counted"),
        ({"count-mummy": 10**9}, 9, "Mummy: “1000000000” is not counted"),
        ({"rerolls": 9}, 11, "Re-rolls: 0 to 8"),
        ({"rerolls": "two"}, 11, "Re-rolls: “two” is not counted"),
        ({"cheerleaders": 1000}, 11, "Cheerleaders: “1000” is not counted"),
        ({"count-zombie": 0}, 3, "One Zombie is counted, to be the Kicker"),
    ],
)
def test_the_total_counts_what_was_typed_or_says_why_not(cast, coach, fields, players, said):
    for page in (change(cast, coach, **fields), coach.post(cast.url("new_team"), FORM | fields)):
        assert re.search(rf"<dt>Players</dt>\s*<dd>{players}</dd>", page.text)
        assert said in page.text
    assert Team.objects.count() == 2


def test_a_kicker_from_a_stale_page_is_not_dropped_in_silence(cast, coach):
    cast.set_rules(kicking=False)
    assert "without Kickers" in coach.post(cast.url("new_team"), FORM).text
    assert Team.objects.count() == 2


def test_a_name_outlasts_a_count_that_is_typed_again(cast, coach):
    change(cast, coach, **{"count-mummy": ""})
    without_its_box = {name: text for name, text in TYPED.items() if name != "name-mummy-1"}
    coach.post(cast.url("new_team"), without_its_box | {"count-mummy": ""})
    assert "D&#x27;Örk" in coach.post(cast.url("new_team"), without_its_box).text


def test_each_race_keeps_its_own_choices(cast, coach):
    url = cast.url("new_team")
    orcs = change(cast, coach, race="orc", shown_race="undead").context["form"]
    assert (orcs.race.key, orcs["name"].value(), orcs.draft().picks) == ("orc", FORM["name"], ())

    undead = coach.post(url, {"race": "undead", "shown_race": "orc", "count-troll": 1})
    assert "D&#x27;Örk" in undead.text and "760k" in undead.text
    assert coach.get(url, {"race": "orc"}).context["quote"].total == 110_000
    assert "760k" in coach.get(url).text


def test_a_race_that_was_never_shown_is_not_created(cast, coach):
    form = FORM | {"race": "necromantic", "shown_race": "undead", "count-zombie": 11}
    assert "no team was made" in coach.post(cast.url("new_team"), form).text
    assert Team.objects.count() == 2


@pytest.mark.parametrize("button", ["create", "discard"])
def test_a_change_that_arrives_after_the_end_of_its_page_leaves_no_draft(cast, coach, button):
    token = uuid4()
    change(cast, coach, token=token)
    coach.post(cast.url("new_team"), TYPED | {"token": token, button: "", "confirmed": "yes"})
    change(cast, coach, token=token)
    assert not SavedDraft.objects.exists()

    coach.post(cast.url("new_team"), TYPED | {"token": token, "save": ""})
    assert "the draft that you left" in coach.get(cast.url("new_team")).text


def test_changes_that_race_with_create_leave_no_draft(transactional_db):
    cast = Cast()
    member, form = cast.add_member("new"), TYPED | {"token": uuid4()}
    forms = [form] * 4 + [form | {"create": ""}] + [form] * 4
    all_at_once([partial(client_for(member).post, cast.url("new_team"), each) for each in forms])
    assert (member.teams.count(), SavedDraft.objects.count()) == (1, 0)


def test_a_draft_that_was_stored_for_one_race_opens(cast):
    member = cast.add_member("new")
    SavedDraft.objects.create(member=member, typed={k: str(text) for k, text in TYPED.items()})
    page = client_for(member).get(cast.url("new_team")).text
    assert "D&#x27;Örk" in page and "760k" in page and '<details class="card" open>' in page


def test_a_stale_tab_does_not_overwrite_the_draft_until_he_saves_it(cast, coach):
    first, second = ({"token": uuid4(), "opened_from": ""} for _ in range(2))
    change(cast, coach, name="Newer", **first)
    assert "Another tab has changed" in change(cast, coach, name="Stale", **second).text
    assert SavedDraft.objects.get().typed["name"] == "Newer"
    change(cast, coach, name="Stale", save="", **second)
    assert "Another tab" not in change(cast, coach, name="Chosen", **second).text
    assert SavedDraft.objects.get().typed["name"] == "Chosen"
