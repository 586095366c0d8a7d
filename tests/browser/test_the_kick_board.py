from playwright.sync_api import expect

from tests.support.browsing import sees, tap


def touch(page, x, y):
    page.locator("#pitch").evaluate("pitch => pitch.scrollIntoView()")
    spot = page.locator(".turned").evaluate(
        "(pitch, [x, y]) => new DOMPoint(x, y).matrixTransform(pitch.getScreenCTM()).toJSON()",
        [x, y],
    )
    with page.expect_response(lambda response: "tap=" in response.url):
        page.touchscreen.tap(spot["x"], spot["y"])
    page.wait_for_function("() => !document.querySelector('.htmx-request, .htmx-settling')")


def test_a_field_goal_by_tapping_on_a_phone(empty_site, phone):
    page = phone(empty_site.url, has_touch=True)
    page.goto("/kick/")
    touch(page, 22, 8)
    sees(page, "66.0%")
    touch(page, 15, 3)
    sees(page, "Out of range")
    touch(page, 26, 7)
    expect(page.locator(".target")).to_have_attribute("cy", "7")

    page.get_by_text("Our own 2D6").click()
    tap(page, "5", exact=True)
    sees(page, "Re-roll it.")
    tap(page, "9", exact=True)
    sees(page, "It is a goal!")
    expect(page.locator(".flight")).to_have_count(1)
    expect(page.locator(".kicker")).to_be_in_viewport()

    friend = phone(empty_site.url, java_script_enabled=False)
    friend.goto(page.url)
    expect(friend.get_by_text("It is a goal!")).to_be_visible()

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
