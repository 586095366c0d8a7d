from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.test_the_console import kick_off
from tests.support.browsing import sees, tap
from tests.support.roster_files import as_text


def test_a_pasted_roster_is_mended_in_its_preview_and_plays_a_match(staged):
    coach, boss = staged("a_newcomer")
    tap(coach, "Import it")
    pasted = as_text(delimiter="\t").replace("Side Step", "Side Stpe")
    coach.get_by_label("pasted from a spreadsheet").fill(pasted)
    tap(coach, "Preview")
    question = coach.get_by_label("no skill called “Side Stpe”")
    expect(question).to_have_value("Side Step")
    expect(coach.get_by_role("button", name="Send it for approval")).to_have_count(0)
    tap(coach, "Update the preview")
    sees(coach, "Side Step, +1 MA")
    tap(coach, "Send it for approval")
    sees(coach, "Waiting for the commissioner")

    tap(boss, "Admin")
    tap(boss, "Rule on it")
    tap(boss, "Approve")
    sees(boss, "are in the league")
    steps.start_the_season(boss)

    tap(coach, "Home")
    tap(coach, "Open")

    kick_off(coach)
    tap(coach, "Go to kick-off")
    steps.log_feat(coach, "Touchdown", "Åsa", 1, "D'Örk scores")
    steps.blow_the_whistle(coach)
    steps.answer_the_rest(coach)
    tap(coach, "Confirm the result")
    sees(coach, "to confirm")
    boss.goto(coach.url)
    tap(boss, "Settle it as commissioner")
    sees(coach, "Copy the link")
    tap(coach, "My team")
    tap(coach, "D'Örk")
    sees(coach, "1 touchdown")
