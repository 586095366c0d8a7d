import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.support.browsing import sees, tap


@pytest.fixture
def table(empty_site, phone):
    """One coach with two teams, in a match that has just been started."""
    page = phone(empty_site.url)
    steps.found_a_league(page)
    for name in ("Reds", "Blues"):
        page.goto("/l/tuesday-club/teams/new/")
        steps.fill_team(page, name, **{"Fan Factor": 5})
        steps.create_team(page)
    steps.start_the_season(page)
    page.locator(".fixture").click()
    tap(page, "Start the match")
    sees(page, "Fans for Reds")
    return page


def test_two_phones_and_a_lost_signal_disturb_nothing(table, phone, empty_site):
    plain = phone(
        empty_site.url, java_script_enabled=False, storage_state=table.context.storage_state()
    )
    plain.goto(table.url)

    # A number half typed survives the other phone's tap, which needs no JavaScript.
    blues_fans = table.get_by_role("region", name="Fans for Blues").get_by_role("spinbutton")
    blues_fans.fill("17")
    steps.answer(plain, "Fans for Reds", "Roll 5D6 here")
    sees(table, "fans come for Reds")
    expect(blues_fans).to_have_value("17")
    blues_fans.press("Enter")
    sees(table, "17,000 fans come for Blues")

    # So does an open picker.
    tap(table, "Completion")
    sees(table, "Completion: who?")
    plain.reload()
    tap(plain, "Touchdown")
    plain.get_by_role("group", name="Reds").get_by_role("button").first.click()
    sees(table, "scores a touchdown for Reds")
    passer = table.get_by_role("group", name="Blues").get_by_role("button").first

    # A tap that arrives, but whose answer is lost, says so and counts once when made again.
    table.route("**/play/", lambda route: (route.fetch(), route.abort()), times=1)
    passer.click()
    sees(table, "your last tap may not have arrived")
    passer.click()
    passer.wait_for(state="detached")
    expect(table.locator(".timeline").get_by_text("completes a pass")).to_have_count(1)
    expect(table.locator("#trouble")).to_be_hidden()

    # The second touch of a double tap lands on the redrawn page, and presses nothing there.
    table.get_by_role("button", name="Undo: ").nth(1).click()
    table.wait_for_function(
        """() => [...document.querySelectorAll('s')]
            .some((line) => getComputedStyle(line).pointerEvents === 'none')"""
    )
    expect(table.locator("s")).to_contain_text("scores a touchdown")
    expect(table.locator(".scoreboard .score")).to_have_text("0–0")
