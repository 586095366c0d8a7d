from playwright.sync_api import expect

from tests.browser import steps
from tests.support.browsing import sees, tap


def test_a_petition_its_grant_and_the_purchase_on_a_phone(empty_site, phone):
    boss, coach = phone(empty_site.url), phone(empty_site.url)
    steps.join(coach, steps.found_a_league(boss), "ann")
    steps.fill_team(coach, "Reds")
    steps.create_team(coach)

    tap(coach, "Shop")
    expect(coach.get_by_role("article").nth(4)).to_contain_text("Needs 250k more")
    tap(coach, "Ask for a lower price on Grandstand")
    coach.get_by_label("Why would it come cheap").fill("My uncle is a joiner.")
    tap(coach, "Send to the commissioner")
    sees(coach, "Withdraw the petition")

    tap(boss, "Admin")
    tap(boss, "Rule on it")
    sees(boss, "My uncle is a joiner.")
    boss.get_by_label("Reduced price").fill("90")
    tap(boss, "Grant", exact=True)
    sees(boss, "Grandstand for 90k")

    tap(coach, "Home")
    sees(coach, "It lapses when Season 1 closes")
    tap(coach, "See it")
    expect(coach.get_by_role("img", name="75,000 seats, with Grandstand")).to_be_visible()
    sees(coach, "These seats will stay empty")
    sees(coach, "about 11k")
    tap(coach, "Buy for 90k")
    sees(coach, "Home gains a re-roll")
    sees(coach, "Treasury 360k")
    tap(coach, "Undo")
    sees(coach, "Treasury 450k")

    tap(coach, "Shop")
    tap(coach, "Buy Capacity Expansion")
    coach.route("**/*?quantity=*", lambda price: price.abort(), times=1)  # A slow signal.
    with coach.expect_event("requestfailed"):
        coach.get_by_label("How many").fill("25")
    tap(coach, "Buy 1 for 10k")
    sees(coach, "is 250k, not the 10k that was shown")
    coach.get_by_label("How many").fill("2.5")
    sees(coach, "Enter a whole number")
    coach.get_by_label("How many").fill("5")
    tap(coach, "Buy 5 for 50k")
    sees(coach, "Capacity Expansion × 5")
