from playwright.sync_api import expect

from tests.browser import steps
from tests.support.browsing import redrawn_by, sees, tap
from tests.support.long_names import WIDEST_NAME, layout_faults


def test_a_coach_drafts_hires_improves_and_undoes_on_a_phone(empty_site, phone):
    page = phone(empty_site.url)
    steps.found_a_league(page)
    tap(page, "My team")
    steps.fill_team(page, "Reds")
    expect(page.locator("#total")).to_contain_text("550k")
    page.get_by_text("Name your players").click()
    tap(page, "Suggest the missing names")
    expect(page.get_by_label("11. Lineman")).not_to_have_value("")
    page.get_by_label("1. Lineman", exact=True).fill("D'Örk")
    tap(page, "Save draft")
    tap(page, "Home")
    tap(page, "My team")
    sees(page, "the draft that you left")
    steps.create_team(page)

    # Bought again after Back, it is bought again.
    tap(page, "Hire", exact=True)
    tap(page, "Cheerleader: buy")
    sees(page, "Treasury 440k")
    page.go_back()
    tap(page, "Cheerleader: buy")
    sees(page, "Treasury 430k")
    tap(page, "Hire Ogre")
    sees(page, "Treasury 290k")
    tap(page, "Undo")
    sees(page, "Treasury 430k")

    tap(page, "Roster")
    tap(page, "D'Örk")
    tap(page, "Override")
    points = page.get_by_role("form", name="Points")
    points.get_by_role("spinbutton").fill("6")
    points.get_by_label("Reason").fill("From last year.")
    points.get_by_role("button").click()
    tap(page, "Improve", exact=True)
    for die in ("First die", "Second die"):
        page.get_by_role("group", name=die).get_by_label("5").check()
    tap(page, "Use our own dice")
    tap(page, "Guard Assists blocks")
    sees(page, "+Guard")
    tap(page, "Undo")
    tap(page, "Dodge Re-roll")
    sees(page, "+Dodge")


def test_a_player_with_the_widest_name_is_hired_fired_and_taken_back(staged):
    page, _ = staged("a_newcomer")
    steps.fill_team(page, WIDEST_NAME.lower())
    steps.create_team(page)

    def follow(link, outcome):
        tap(page, link)
        sees(page, outcome)
        assert list(layout_faults(page)) == [], page.url

    follow("Hire", "refunded in full")
    page.get_by_label("His name").fill(WIDEST_NAME)
    follow("Hire Ogre", "Ogre hired")
    follow("Ledger", "Starting gold")
    follow("Roster", "Team value")
    tap(page, WIDEST_NAME, exact=True)
    follow("Rename or fire", "Let him go")
    follow("Fire", "Former players")
    tap(page, WIDEST_NAME, exact=True)
    follow("Take him back for 140k", "is back")
    sees(page, "Treasury 310k")


def test_the_draft_keeps_all_that_is_typed_and_ends_with_the_team(staged):
    page, _ = staged("a_newcomer")
    creator, total = page.url, page.locator("#total")
    linemen = page.get_by_role("spinbutton", name="Lineman", exact=True)
    first_name = page.get_by_label("1. Lineman", exact=True)
    linemen.fill("17")
    expect(total).to_contain_text("Players 17")
    sees(page, "16 players at most")
    linemen.fill("11")
    expect(total).to_contain_text("550k")

    page.get_by_text("Name your players").click()
    with redrawn_by(page, "Grim"):
        first_name.press_sequentially("Grimbold", delay=60)
    with redrawn_by(page, "Reds"):
        page.get_by_label("Team name").fill("Reds")
    page.reload()
    expect(first_name).to_be_visible()
    expect(first_name).to_have_value("Grimbold")

    page.get_by_label("Race").select_option(label="Orc")
    page.get_by_role("spinbutton", name="Troll").fill("1")
    expect(total).to_contain_text("110k")
    page.get_by_label("Race").select_option(label="Human")
    expect(first_name).to_have_value("Grimbold")
    expect(page.get_by_label("Team name")).to_have_value("Reds")

    # A browser sends nothing for a number box that holds no number.
    cheerleaders = page.get_by_role("spinbutton", name="Cheerleaders")
    cheerleaders.press_sequentially("2e")
    tap(page, "Create", exact=True)
    expect(cheerleaders).to_be_focused()
    cheerleaders.press("Backspace")

    # The save that + sets off reaches the site after the team is made.
    held = []
    page.route(
        creator,
        lambda route: held.append(route.request) if is_htmx(route) else route.continue_(),
    )
    with page.expect_request(creator):
        tap(page, "More: Lineman")
    steps.create_team(page)
    sees(page, "Treasury 380k")
    assert page.request.fetch(held[0]).ok
    page.goto(creator)
    expect(page.get_by_label("Team name")).to_have_value("")


def is_htmx(route):
    return "hx-request" in route.request.headers
