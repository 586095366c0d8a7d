import re

from playwright.sync_api import expect

from tests.support.browsing import redrawn_by, sees, tap


def touch(page, x, y):
    page.locator("#pitch").evaluate("pitch => pitch.scrollIntoView()")
    spot = page.locator(".turned").evaluate(
        "(pitch, [x, y]) => new DOMPoint(x, y).matrixTransform(pitch.getScreenCTM()).toJSON()",
        [x, y],
    )
    with redrawn_by(page, "tap="):
        page.touchscreen.tap(spot["x"], spot["y"])


def test_a_field_goal_by_tapping_on_a_phone(empty_site, phone):
    page = phone(empty_site.url, has_touch=True)
    page.goto("/kick/")
    touch(page, 22, 8)
    sees(page, "66.0%")
    touch(page, 15, 3)
    sees(page, "Out of range")
    touch(page, 26, 7)
    expect(page.locator(".target")).to_have_attribute("cy", "7")

    # No die needs the site, and a double tap is one die.
    page.get_by_text("Our own dice").click()
    page.context.set_offline(True)
    page.get_by_role("button", name="5", exact=True).dblclick()
    sees(page, "Re-roll it.")
    tap(page, "3", exact=True)
    sees(page, "Shanked 3 to his left.")
    tap(page, "Back")
    tap(page, "Re-roll")
    tap(page, "9", exact=True)
    sees(page, "It is a goal!")
    expect(page.locator(".flight")).to_be_visible()
    page.context.set_offline(False)
    touch(page, 20, 3)
    sees(page, "The dice are rolled.")
    sees(page, "It is a goal!")
    expect(page.locator(".kicker")).to_be_in_viewport()

    friend = phone(empty_site.url, java_script_enabled=False)
    friend.goto(page.url)
    expect(friend.locator("[data-slot=words]")).to_contain_text("It is a goal!")

    # A die that is tapped before the new tackle zone has been drawn still counts that zone.
    tap(page, "Again")
    page.get_by_text("Our own dice").click()
    page.route("**/kick/?*", lambda route: None, times=1)
    tap(page, "More: tackle zones")
    tap(page, "8", exact=True)
    sees(page, "8 is inaccurate.")

    # Turned to face right, and by keyboard.
    tap(page, "Turn the pitch")
    expect(page.locator(".turned")).to_have_attribute("transform", "rotate(0)")
    tap(page, "Move the kicker")
    sees(page, "Tap the kicker's square")
    page.locator("#pitch").focus()
    for key in ["ArrowRight"] * 10 + ["ArrowUp", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".kicker")).to_have_attribute("cx", "23")
    expect(page.locator(".kicker")).to_have_attribute("cy", "7")


def test_what_is_changed_before_the_scripts_arrive_is_drawn_when_they_do(empty_site, phone):
    page = phone(empty_site.url)
    held_back = []
    page.route("**/htmx*.js", lambda route: held_back.append(route))
    page.goto("/kick/?x=22&y=8", wait_until="commit")
    sees(page, "Best: the centre")
    page.get_by_role("spinbutton", name="Tackle zones").fill("2")
    page.get_by_label("Weather").select_option("blizzard")
    held_back[0].continue_()
    expect(page).to_have_url(re.compile("zones=2"))
    expect(page).to_have_url(re.compile("weather=blizzard"))
