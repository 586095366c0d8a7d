"""Two people edit the same thing, and neither undoes the other without being told."""

from datetime import date
from functools import partial

import pytest

from matches.models import Story
from pbbl.accounts.models import SiteSettings, User
from pbbl.competition.services.draw import draw_fixtures
from pbbl.competition.services.pairing import pairings_of
from pbbl.core.edit_forms import EditForm
from pbbl.press.models import Post, Webhook
from pbbl.press.services.news import write_news
from pbbl.rules.stadiums.tables import Band, Tables
from tests.support.cast import Cast, as_, client_for
from tests.support.forms import OpenForm
from tests.support.racing import all_at_once
from tests.support.reposting import send_again
from tests.support.routes import TEXT_ROUTES, BusyLeague
from tests.support.values import K


def two_tabs(member, url, **button):
    return [OpenForm(client_for(member), url, **button) for _ in range(2)]


def told(form, response):
    return form.client.get(response.url).text


def test_a_field_that_was_left_alone_keeps_the_newer_value_and_he_is_told(cast):
    first, second = two_tabs(cast.commissioner, cast.url("settings"))
    first.send(win_points=5, kicking=None, tie_breaks_0="casualties")
    newer = cast.league.rules
    page = told(second, second.send(starting_gold="1,100k"))
    assert (newer.win_points, newer.kicking, newer.tie_breaks[0]) == (5, False, "casualties")
    assert cast.league.rules == newer.but(starting_gold=1_100 * K)
    assert "kept that way: " in page


def test_a_field_that_both_changed_is_shown_again_and_sending_again_overrules(cast):
    first, second = two_tabs(cast.commissioner, cast.url("settings"))
    first.send(win_points=5, draw_points=2)
    again = second.shown_again(win_points=4, starting_gold="1,100k")
    assert again.says("this became “5”") and again.says("Send it again to overrule")
    assert (again.fields["win_points"], again.fields["draw_points"]) == ("4", "2")
    assert (cast.league.rules.win_points, cast.league.rules.starting_gold) == (5, 1_000 * K)
    again.send()
    rules = cast.league.rules
    assert (rules.win_points, rules.draw_points, rules.starting_gold) == (4, 2, 1_100 * K)


def test_overruling_one_change_does_not_overrule_a_third(cast):
    first, second = two_tabs(cast.commissioner, cast.url("settings"))
    first.send(win_points=5)
    again = second.shown_again(win_points=4)
    OpenForm(first.client, first.url).send(win_points=6)
    assert again.shown_again().says("this became “6”")


def test_the_same_change_written_another_way_is_no_conflict(cast):
    first, second = two_tabs(cast.commissioner, cast.url("settings"))
    first.send(starting_gold="1100k")
    assert second.send(starting_gold="1,100,000").status_code == 302


def test_a_slip_beside_a_newer_change_loses_neither(cast):
    first, second = two_tabs(cast.commissioner, cast.url("settings"))
    first.send(win_points=5)
    second.shown_again(starting_gold="lots").send(starting_gold="900k")
    assert (cast.league.rules.win_points, cast.league.rules.starting_gold) == (5, 900 * K)


def test_a_tap_that_arrives_twice_is_one_act_even_after_another_change(cast):
    first = OpenForm(client_for(cast.commissioner), cast.url("settings"))
    first.send(win_points=5)
    OpenForm(first.client, first.url).send(win_points=4)
    assert first.send(win_points=5).status_code == 302
    assert cast.league.rules.win_points == 4
    assert cast.league.acts.filter(kind="change_rules").count() == 2


def test_another_change_from_the_same_page_is_not_taken_for_a_double_tap(cast):
    form = OpenForm(client_for(cast.commissioner), cast.url("settings"))
    form.send(win_points=5)
    form.send(win_points=5, draw_points=2)
    assert cast.league.rules.draw_points == 2


@pytest.mark.parametrize("remembered", [None, "", "[1]", "{", '{"win_points": 3}'])
def test_a_page_that_remembers_nothing_saves_what_it_sends(cast, remembered):
    form = OpenForm(client_for(cast.commissioner), cast.url("settings"))
    form.send(win_points=5, remembered=remembered)
    assert cast.league.rules.win_points == 5


def test_saves_at_the_same_instant_take_turns(transactional_db):
    cast = Cast()
    tabs = [OpenForm(client_for(cast.commissioner), cast.url("settings")) for _ in range(8)]
    saves = [partial(tab.send, win_points=4 + n) for n, tab in enumerate(tabs[:6])]
    saves += [partial(tabs[6].send, draw_points=2), partial(tabs[7].send, starting_gold="900k")]
    statuses = [response.status_code for response in all_at_once(saves)]
    rules = cast.league.rules
    assert sorted(statuses[:6]) == [302, 422, 422, 422, 422, 422]
    assert rules.win_points == 4 + statuses.index(302)
    assert (rules.draw_points, rules.starting_gold) == (2, 900 * K)


def test_every_edit_form_puts_what_it_remembers_on_its_page(db):
    busy = BusyLeague()
    boss, pages = client_for(busy.commissioner), set()
    for name in TEXT_ROUTES:
        response = boss.get(busy.address(name))
        context = response.context or {}
        forms = [each.form for each in context.get("actions") or ()] + [context.get("form")]
        for form in (each for each in forms if isinstance(each, EditForm)):
            assert form.remembered() in response.text, name
            pages.add(name)
    assert {"settings", "enter_ground", "edit_tables", "league_details"} <= pages


def test_the_leagues_details(cast):
    first, second = two_tabs(cast.commissioner, cast.url("league_details"))
    first.send(is_public="False", welcome="Tuesdays.\r\nAt eight.", time_zone="America/New_York")
    again = second.shown_again(name="The Cup", time_zone="Europe/Oslo")
    assert again.says("this became “America/New York”")
    again.send()
    league = cast.league
    assert (league.name, league.is_public, league.time_zone) == ("The Cup", False, "Europe/Oslo")
    assert league.welcome == "Tuesdays.\nAt eight."


def test_the_sites_settings(cast):
    first, second = two_tabs(cast.commissioner, "/site/")
    for _ in range(2):
        assert first.send(chosen="TEST-orcs, test-boss").status_code == 302
    second.send(founders="anyone")
    assert SiteSettings.objects.get().founders == "anyone"
    assert User.objects.filter(may_found_leagues=True).count() == 2


def test_news(cast):
    post = write_news(**as_(cast.commissioner), title="Pizza", text="Bring some.")
    url = cast.url("edit_news", post.subject.removeprefix("news-"))
    first, second = two_tabs(cast.commissioner, url)
    first.send(text="Bring <b>two</b>.")
    second.send(title="Pies")
    assert Post.objects.values_list("title", "text").get() == ("Pies", "Bring <b>two</b>.")


def test_a_story_in_conflict_is_shown_beside_what_was_typed(cast):
    fixture = cast.match().kick_off().finish().fixture
    url = cast.url("tell_story", fixture.pk, "home")
    coach = OpenForm(client_for(cast.orcs.coach), url)
    OpenForm(client_for(cast.commissioner), url).send(text="They <b>won</b>.")
    again = coach.shown_again(text="We won.")
    assert again.says("readonly>They &lt;b&gt;won&lt;/b&gt;.") and again.fields["text"] == "We won."
    assert again.says("<p>We won.</p>")
    again.send()
    assert Story.objects.get().text == "We won."


def hook(number):
    return f"https://discord.com/api/webhooks/{str(number) * 18}/{'a' * 68}"


def test_a_newer_discord_channel_is_neither_replaced_nor_disconnected_unseen(cast):
    boss, url = client_for(cast.commissioner), cast.url("discord")
    OpenForm(boss, url).send(address=hook(1))
    replacing, disconnecting = OpenForm(boss, url), OpenForm(boss, url, disconnect="")
    OpenForm(boss, url).send(address=hook(2))
    assert disconnecting.shown_again().says("Another channel was connected")
    again = replacing.shown_again(address=hook(3))
    assert Webhook.objects.get().discord_id == "2" * 18
    again.send()
    assert Webhook.objects.get().discord_id == "3" * 18
    send_again(boss, disconnecting.shown_again().send())
    assert not Webhook.objects.exists()


def test_an_upgrade(cast):
    first, second = two_tabs(cast.commissioner, cast.url("edit_upgrade", "stream"))
    first.send(price="90k")
    second.send(on_sale=None)
    rules = cast.league.rules
    assert (rules.prices, rules.withdrawn) == ({"stream": 90 * K}, ("stream",))


def collapse_table(*rows):
    cells = {f"collapse-{n}-{name}": "" for n in range(20) for name in ("from", "to", "collapses")}
    for n, row in enumerate(rows):
        names = (f"collapse-{n}-{name}" for name in ("from", "to", "collapses"))
        cells |= dict(zip(names, row, strict=True))
    return cells


def test_a_table_is_kept_or_overruled_whole(cast):
    boss, url = client_for(cast.commissioner), cast.url("edit_tables")
    first, idle, second = (OpenForm(boss, url, errand="collapse") for _ in range(3))
    first.send(collapse_table(("", "", 4)))
    idle.send()
    assert cast.league.rules.tables.collapse == (Band(None, None, 4),)
    longer = [("", 1, 2), *((n, n, 3) for n in range(2, 6)), (6, "", 9)]
    again = second.shown_again(collapse_table(*longer))
    assert again.says("this table became “Any: 4”")
    again.send()
    assert [row.result for row in cast.league.rules.tables.collapse] == [2, 3, 3, 3, 3, 9]


def test_the_tables_figures_and_starting_again(cast):
    boss, url = client_for(cast.commissioner), cast.url("edit_tables")
    first, second = two_tabs(cast.commissioner, url, errand="figures")
    reset = OpenForm(boss, url, errand="reset")
    first.send({"figures-fog_from": 2})
    second.send({"figures-bites_at": 3})
    again = reset.shown_again({"reset-is_sure": "on"})
    assert cast.league.rules.tables == Tables(fog_from=2, bites_at=3)
    again.send()
    assert cast.league.rules.tables == Tables()


@pytest.fixture
def drawn(cast):
    cast.add_team("Elves")
    cast.add_team("Dwarfs")
    draw_fixtures(**as_(cast.commissioner), season=cast.season, legs=1)
    return cast


def test_dates(drawn):
    boss, url = client_for(drawn.commissioner), drawn.url("dates", 1)
    first, second = two_tabs(drawn.commissioner, url, errand="each")
    spaced = OpenForm(boss, url, errand="spaced")
    first.send({"each-round-1": "2027-03-01", "each-round-3": "2027-03-20"})
    again = second.shown_again({"each-round-2": "2027-03-08", "each-round-3": "2027-03-15"})
    assert again.says("this became “20 March 2027”")
    again.send()
    assert spaced.shown_again({"spaced-first": "2027-05-01"}).says("The dates were changed")
    days = drawn.competition.rounds.order_by("number").values_list("date", flat=True)
    assert list(days) == [date(2027, 3, day) for day in (1, 8, 15)]


def test_divisions(drawn):
    first, second = two_tabs(drawn.commissioner, drawn.url("draw", 1))
    first.send({f"division-{team.pk}": "North" for team in (drawn.orcs, drawn.humans)})
    second.send(legs=2)
    divisions = sorted(drawn.stage.entries.values_list("division", flat=True))
    assert (drawn.stage.plan.legs, divisions) == (2, ["", "", "North", "North"])


def test_written_fixtures_are_neither_rewritten_nor_redrawn_unseen(drawn):
    draw = OpenForm(client_for(drawn.commissioner), drawn.url("draw", 1))
    first, second = two_tabs(drawn.commissioner, drawn.url("write_fixtures", 1))
    for _ in range(2):
        assert first.send(text="round 1\norcs v elves\nhumans v dwarfs").status_code == 302
    assert second.shown_again(text="Round 1\nOrcs v Dwarfs").says("Orcs v Elves")
    again = draw.shown_again()
    assert again.says("a draw replaces them") and len(pairings_of(drawn.stage)) == 2
    again.send()
    assert len(pairings_of(drawn.stage)) == 6


def test_a_fixture_is_not_swapped_back(cast):
    fixture = cast.fixture()
    boss, url = client_for(cast.commissioner), cast.url("rule_on_fixture", fixture.pk)
    first, second, third = (OpenForm(boss, url, errand="move") for _ in range(3))
    first.send({"move-swap": "on", "move-round": 7})
    assert second.shown_again({"move-swap": "on"}).says("this became Humans v Orcs")
    third.send({"move-neutral": "on"})
    fixture.refresh_from_db()
    assert (fixture.home, fixture.round, fixture.neutral) == (cast.humans, 7, True)


def test_inducements_from_two_phones(cast):
    rich = cast.add_team("Rich", rerolls=8)
    game = cast.match(cast.orcs, rich)
    url = cast.url("inducements", game.fixture.pk, game.match.pk, "home")
    first, second = two_tabs(cast.orcs.coach, url)
    one, other = list(first.response.context["shop"].inducements)[:2]
    first.send({one: 1})
    second.send({other: 1})
    assert (game.state.home.supplies[one], game.state.home.supplies[other]) == (1, 1)
