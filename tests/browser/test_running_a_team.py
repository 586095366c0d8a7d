from playwright.sync_api import expect

from tests.browser import steps
from tests.support.browsing import sees, tap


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
