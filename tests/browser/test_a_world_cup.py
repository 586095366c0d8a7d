from playwright.sync_api import expect

from tests.browser import steps
from tests.support.browsing import sees, tap


def test_a_world_cup_is_run_beside_a_league_to_both_champions(staged):
    [boss] = staged("a_league_of_eight")
    tap(boss, "Add a cup")
    boss.get_by_label("Name").fill("World Cup")
    boss.get_by_label("World Cup: groups").check()
    tap(boss, "Make a draft")
    sees(boss, "Group B")
    tap(boss, "Release the draft")
    sees(boss, "Knock-out is still to come")

    list(staged("every_open_match_is_played"))
    tap(boss, "Admin")
    tap(boss, "Draw it")
    sees(boss, "The draw fixes that order")
    tap(boss, "Draw", exact=True)
    tap(boss, "Release the draft")
    sees(boss, "Third place")

    list(staged("every_open_match_is_played"))
    boss.reload()
    final = boss.locator(".stage").filter(has=boss.get_by_role("heading", name="Final", exact=True))
    final.get_by_role("link").click()
    sees(boss, "World Cup, final")
    tap(boss, "Start the match")
    steps.answer(boss, "The weather", "7")
    steps.roll_the_rest(boss)
    tap(boss, "Go to kick-off")
    steps.log_feat(boss, "Touchdown", "Orcs", 1, "scores a touchdown for Orcs")
    steps.blow_the_whistle(boss)
    steps.answer_the_rest(boss)
    tap(boss, "Settle it as commissioner")
    sees(boss, "Copy the link")

    tap(boss, "Admin")
    tap(boss, "Play-offs or close")
    tap(boss, "Prepare the close")
    tap(boss, "Close Season 1")
    sees(boss, "Season 1 is closed")
    boss.goto("/l/test/stats/honours/")
    expect(boss.locator(".champion .eyebrow")).to_have_text(
        ["League, Season 1 champions", "World Cup, Season 1 champions"]
    )
