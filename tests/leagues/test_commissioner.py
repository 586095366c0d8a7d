import re

import pytest
from django.test import Client

from pbbl.rules.setting_notes import NOTES
from pbbl.rules.settings import Rules
from tests.support.cast import client_for, numbered, roster
from tests.support.values import K


def settings_form(**changes):
    values = {name: getattr(Rules(), name) for name in NOTES} | changes
    order = {f"tie_breaks_{n}": key for n, key in enumerate(values.pop("tie_breaks"))}
    return {name: value for name, value in values.items() if value is not False} | order


def test_every_setting_is_on_the_page_with_a_line_of_help(cast):
    boss = client_for(cast.commissioner)
    page = boss.get(cast.url("settings")).text + boss.get(cast.url("further_settings")).text
    own = {name for name in Rules.__struct_fields__ if name.startswith("own_")}
    of_the_shop = {"tables", "prices", "withdrawn", "inventions"}
    written = {"banned", "trophies", "competitions", "league_rules", "pack_name"}
    assert set(NOTES) == set(Rules.__struct_fields__) - own - of_the_shop - written
    assert all(f'name="{name}' in page and note.help for name, note in NOTES.items())


def test_a_change_of_settings_is_saved_and_logged(cast):
    order = ("wins", "", "casualties", "wins")
    form = settings_form(seat_income="10k", kicking=False, mvp="choice", tie_breaks=order)
    assert client_for(cast.orcs.coach).post(cast.url("settings"), form).status_code == 403
    client_for(cast.commissioner).post(cast.url("settings"), form)
    assert cast.league.rules == Rules(
        seat_income=10 * K, kicking=False, mvp="choice", tie_breaks=("wins", "casualties")
    )
    assert "Seat income: 10k (was 0k)." in client_for(cast.orcs.coach).get(cast.url("log")).text


def test_a_setting_out_of_range_saves_nothing(cast):
    form = settings_form(expenses_step="0", win_points=2)
    response = client_for(cast.commissioner).post(cast.url("settings"), form)
    assert (response.status_code, cast.league.rules) == (422, Rules())


def test_an_invited_coach_signs_up_and_joins_with_one_form(cast):
    link = cast.league.invites.get().get_absolute_url()
    response = Client().post(link, {"username": "newbie", "password1": "two-skulls-again"})
    assert response.url == cast.url("new_team")
    assert cast.league.members.filter(name="newbie").exists()


def test_the_checklist_leads_to_the_first_fixture(cast):
    def next_step():
        page = client_for(cast.commissioner).get(cast.url("inbox")).text
        return (
            "Set up your league" in page and re.search(r'button primary"\s+href="([^"]+)', page)[1]
        )

    assert next_step() == cast.url("draw", 1)
    client_for(cast.commissioner).post(next_step(), {"legs": 1})
    assert next_step() == cast.url("manage_season")
    client_for(cast.commissioner).post(cast.url("start_season", 1))
    assert not next_step()


def test_any_figure_can_be_overridden_with_a_reason_that_members_read(cast):
    cast.start_season()
    team, player = (
        cast.url("override_team", cast.orcs.pk),
        cast.url("override_player", numbered(cast.orcs, 1).pk),
    )
    why = {"reason": "A slip on paper."}
    cast.send_action(team, "gold", amount="-30k", **why)
    cast.send_action(team, "staff", asset="fan_factor", count=12, **why)
    cast.send_action(player, "points", spp=4, **why)
    for ruling in (
        "learn:Guard",
        "learn:Block",
        "unlearn:Block",
        "injure:dead",
        "heal:dead",
        "injure:st",
        "recover",
    ):
        assert cast.send_action(player, "player", ruling=ruling, **why).status_code == 302
    cast.send_action(cast.url("season_changes", 1), "points", team=cast.orcs, points=-2, **why)

    orc = roster(cast.orcs).squad[0]
    assert (cast.orcs.treasury, cast.orcs.fan_factor, cast.table()["Orcs"].points) == (
        300 * K,
        12,
        -2,
    )
    assert (orc.spp, orc.skills, orc.st, orc.misses_next_game) == (4, ("Guard",), 2, False)
    log = client_for(cast.humans.coach).get(cast.url("log") + "?only=commissioner").text
    assert (log.count("A slip on paper."), "own team" in log, cast.findings()) == (11, False, [])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"amount": "-400k", "reason": "x"}, "70k more gold"), ({"amount": "10k"}, "required")],
)
def test_an_override_needs_a_reason_and_cannot_overdraw(cast, fields, cause):
    response = cast.send_action(cast.url("override_team", cast.orcs.pk), "gold", **fields)
    assert (response.status_code, cause in response.text, cast.orcs.treasury) == (
        422,
        True,
        330 * K,
    )


def test_acting_for_a_coach_and_ruling_on_his_own_team_are_marked(cast):
    own, boss = cast.add_team("Own", coach=cast.commissioner), client_for(cast.commissioner)
    boss.post(cast.url("buy", cast.orcs.pk, "trees"))
    boss.post(cast.url("buy", own.pk, "trees"))
    cast.send_action(cast.url("override_team", own.pk), "gold", amount="10k", reason="Mine.")
    marks = cast.league.acts.order_by("-id").values_list("as_commissioner", "on_own_team")[:3]
    assert list(marks) == [(True, True), (False, False), (True, False)]
