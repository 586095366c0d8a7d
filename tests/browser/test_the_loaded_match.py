"""A whole match with every die from the table, counted tap by tap on a small phone."""

import re

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.test_the_console import confirm, counting, score, taps
from tests.support.browsing import sees, tap

GROUND = ("not-so-grandstand", "terracing", "grandstand", "stream", "trees", "stumps")
IS_UNDER_THE_THUMB = """(button) => {
    const box = button.getBoundingClientRect();
    return [box.top + 2, box.bottom - 2].every((y) =>
        button.contains(document.elementFromPoint(box.left + box.width / 2, y)));
}"""


class Coach:
    def __init__(self, page):
        self.page = page

    def press(self, button):
        """Fails unless the button comes wholly into view by itself."""
        expect(button).to_be_visible()
        self.page.wait_for_function(IS_UNDER_THE_THUMB, arg=button.element_handle(), timeout=10_000)
        box = button.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def answer(self, *pairs):
        for question, face in pairs:
            card = self.page.locator(f'.call[aria-label*="{question}"]:visible').first
            label = face if isinstance(face, re.Pattern) else re.compile(rf"^\s*{face}\s*$")
            self.press(card.locator("button:visible", has_text=label))
            steps.is_sent(self.page)

    def die(self, *faces):
        for face in faces:
            self.press(self.page.locator(f'.kick-dice [name="die"][value="{face}"]'))

    def square(self, x, y):
        self.page.locator("#pitch").wait_for()
        self.page.wait_for_load_state()
        self.page.locator("#pitch").evaluate("(pitch) => pitch.scrollIntoView()")
        spot = self.page.locator(".turned").evaluate(
            "(g, [x, y]) => new DOMPoint(x, y).matrixTransform(g.getScreenCTM()).toJSON()", [x, y]
        )
        self.page.mouse.click(spot["x"], spot["y"])

    def start_a_drive(self, *dice, crowd=False, aim_at=None):
        if crowd:
            self.answer(("The home crowd", "10"))
        self.answer(("The Stream", "2"))
        if aim_at:
            self.press(self.page.locator(".step a", has_text="Change"))
            self.square(*aim_at)
            expect(self.page.locator(".target")).to_have_attribute("cx", str(aim_at[0]))
        self.die(*dice)
        if aim_at:
            tap(self.page, "Log this kick")
        self.answer(("The kick-off table", "9"))


def test_it_takes_at_most_85_taps_and_its_drive_starts_24(staged):
    host, guest = counting(staged, *GROUND, "floodlights", "stewarding")
    coach, on_drive_starts = Coach(host), []

    def start_a_drive(*dice, **how):
        before = taps(host)
        coach.start_a_drive(*dice, **how)
        on_drive_starts.append(taps(host) - before)

    def casualty(team, by_team, number):
        steps.log_casualty(host, team, number, by_team)
        coach.answer(("What happened to", "41–48: Miss next game"))
        sees(host, "Apothecary for")

    def touchdown(team):
        steps.log_feat(host, "Touchdown", team, 1, f"scores a touchdown for {team}")
        coach.answer(("hold?", "7"))

    tap(host, "Start the match")
    tap(host, "I roll real dice")
    steps.is_sent(host)
    coach.answer(("The Floodlights", "Lights on"), ("The weather", "11"), ("How rainy", "3"))
    coach.answer(("Petty cash", "None"), ("Petty cash", "None"), ("Inducements", "Nothing"))
    coach.answer(("cards for Reds", "3"), ("cards for Blues", "6"))
    coach.answer(("Fans for Reds", "8"), ("Fans for Blues", "5"))
    coach.answer(("1 of 3", "Home end"), ("2 of 3", "Left side"), ("3 of 3", "Right side"))
    tap(host, "Skip this step")
    coach.answer(("Who wins the toss", "Reds"), ("Reds choose", "Receive"))

    start_a_drive(9, crowd=True, aim_at=(18, 6))
    steps.log_feat(host, "Completion", "Reds", 2, "completes a pass")
    casualty("Blues", "Reds", 5)
    touchdown("Reds")
    start_a_drive(4, 2, aim_at=(19, 8))
    casualty("Reds", "Blues", 5)
    tap(host, "Half time")
    start_a_drive(5, 1, crowd=True)
    steps.log_feat(host, "Completion", "Blues", 2, "completes a pass")
    casualty("Blues", "Reds", 6)
    touchdown("Blues")
    start_a_drive(10)
    host.locator('.plays [value="field_goal"]').click()
    tap(host, "Kick board: Reds")
    coach.square(23, 8)
    coach.die(9)
    tap(host, "Log this kick")
    expect(score(host)).to_have_text("2–1")
    steps.blow_the_whistle(host)

    third = re.compile(r"^3 ")
    coach.answer(("MVP for Reds", third), ("MVP for Blues", third), ("Winnings for Reds", "2"))
    coach.answer(("Roll the winnings again", "5"), ("Winnings for Blues", "3"))
    coach.answer(("Fan Factor for Reds", "11"), ("Fan Factor for Blues", "6"))
    coach.answer(("Wear on the pitch", "4"), ("The groundskeeper", "Wet, now 3"))
    coach.answer(("groundskeeper's work", "2"))
    expect(host.locator("#timeline").get_by_text("Kick-off by")).to_have_count(4)
    confirm(host, guest)
    print(f"{taps(host, guest)} taps, with {on_drive_starts} for the drive starts")
    assert 16 <= sum(on_drive_starts) <= 24
    assert 70 < taps(host, guest) <= 85
