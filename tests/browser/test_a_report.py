from playwright.sync_api import expect

from tests.support.browsing import sees, tap


def test_a_coach_tells_his_story_and_copies_the_report(staged):
    [coach] = staged("a_report")
    tap(coach, "Tell it for Orcs")
    coach.get_by_label("Your side of the story").fill("We were **robbed**.")
    expect(coach.locator("#preview strong")).to_have_text("robbed")
    tap(coach, "Put it on the report")
    sees(coach, "As Orcs tell it")

    tap(coach, "Copy as BBCode")
    sees(coach, "Copied")
    coach.get_by_label("Your comment").press("ControlOrMeta+v")
    tap(coach, "Comment", exact=True)
    expect(coach.locator("#comments li")).to_contain_text(
        "[i]Orcs 1–0 Humans (Season 1, round 50)[/i]"
    )
