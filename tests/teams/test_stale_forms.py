"""A team's edit forms, sent from a page that has gone stale."""

from pbbl.teams.services.overrides import override_asset, override_points
from stadiums.grounds import name_of
from tests.support.cast import as_, client_for, numbered
from tests.support.forms import OpenForm


def tab(member, url, **button):
    return OpenForm(client_for(member), url, **button)


def test_a_new_story_keeps_a_newer_name(cast):
    url = cast.url("edit_team", cast.orcs.pk)
    stale = tab(cast.orcs.coach, url)
    tab(cast.commissioner, url).send(name="Biters")
    stale.send(story="We bite.")
    assert (cast.orcs.name, cast.orcs.story) == ("Biters", "We bite.")


def test_a_new_name_keeps_a_players_newer_number(cast):
    url = cast.url("edit_player", numbered(cast.orcs, 1).pk)
    stale = tab(cast.orcs.coach, url)
    tab(cast.commissioner, url).send(number=15)
    stale.send(name="Grub")
    assert numbered(cast.orcs, 15).name == "Grub"


def test_points_that_were_set_meanwhile_are_not_overwritten_unseen(cast):
    player = numbered(cast.orcs, 1)
    stale = tab(cast.commissioner, cast.url("override_player", player.pk), errand="points")
    override_points(**as_(cast.commissioner), player=player, spp=4, reason="A slip.")
    again = stale.shown_again({"points-spp": 2, "points-reason": "Another."})
    assert again.says("this became “4”")
    again.send()
    assert numbered(cast.orcs, 1).spp == 2


def test_nor_is_a_fan_factor(cast):
    stale = tab(cast.commissioner, cast.url("override_team", cast.orcs.pk), errand="staff")
    override_asset(
        **as_(cast.commissioner), team=cast.orcs, asset="fan_factor", count=3, reason="x"
    )
    again = stale.shown_again({"staff-count": 1, "staff-reason": "Another."})
    assert again.says("has changed since you opened the page")
    again.send()
    assert cast.orcs.fan_factor == 1


def test_nor_is_the_name_of_a_ground(cast):
    first, second = (tab(cast.orcs.coach, cast.url("ground", cast.orcs.pk)) for _ in range(2))
    first.url = second.url = cast.url("name_ground", cast.orcs.pk)
    first.send(name="The Pit")
    again = second.shown_again(name="The Bog")
    assert again.says("this became “The Pit”")
    again.send()
    assert name_of(cast.orcs) == "The Bog"
