"""An idea, from a coach's phone to a match that pays for it."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.support.browsing import sees, tap


def test_an_idea_with_a_rule_is_priced_bought_and_played(staged):
    coach, guest, boss = staged("a_fixture")
    match = coach.url
    tap(coach, "My team")
    tap(coach, "Shop")
    tap(coach, "Propose")
    coach.get_by_label("Name", exact=True).fill("Pie Stall")
    coach.get_by_label("What it does").fill("Hot, and mostly meat.")
    coach.get_by_label("How it looks").select_option("stall")
    tap(coach, "Send it, and write a rule")
    coach.get_by_label("The roll", exact=True).select_option("D3")
    expect(coach.get_by_label("The lowest roll")).to_be_visible()
    coach.get_by_label("How often").select_option(label="for each pip")
    sees(coach, "After a match, the owner rolls a D3 and gains 10k for each pip.")
    sees(coach, "On average, each time that it applies: 20k.")
    tap(coach, "Save the rule")

    boss.goto(coach.url)
    boss.get_by_label("List price").fill("40k")
    tap(boss, "Add to the catalogue")
    sees(boss, "It is in the catalogue.")
    coach.reload()
    tap(coach, "See it in the shop")
    sees(coach, "Expect 20k a home match.")
    tap(coach, "Buy for 30k")
    expect(coach.get_by_role("img", name="Pie Stall")).to_be_visible()

    coach.goto(match)
    tap(coach, "Start the match")
    steps.answer(coach, "The weather", "7")
    steps.roll_the_rest(coach)
    tap(coach, "Go to kick-off")
    steps.blow_the_whistle(coach)
    steps.answer(coach, "Pie Stall: Reds", "3")
    steps.answer_the_rest(coach)
    tap(coach, "Confirm the result")
    sees(coach, "to confirm")
    guest.goto(match)
    tap(guest, "Confirm the result")
    sees(coach, "Copy the link")  # His console goes to the report by itself.
    tap(coach, "My team")
    tap(coach, "Ledger")
    expect(coach.get_by_role("row", name="Pie Stall v Blues")).to_contain_text("+30k")
