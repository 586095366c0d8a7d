import re

from playwright.sync_api import expect

from tests.browser import steps
from tests.support import servers
from tests.support.browsing import sees, tap

COUNT_TAPS = """for (const touch of ["pointerdown", "keydown"])
    addEventListener(touch, () => (localStorage.taps = +(localStorage.taps ?? 0) + 1), true);"""

# What Safari 15.4 lacks.
AS_SAFARI_15 = """delete AbortSignal.timeout;
    delete HTMLFormElement.prototype.requestSubmit;
    window.FormData = class extends FormData { constructor(form) { super(form); } };"""
HAS_ITS_COPY = """async () => navigator.serviceWorker.controller
    && (await (await caches.open("match")).keys()).some((each) => each.url.endsWith("parts.js"))"""


def score(page):
    return page.locator(".scoreboard .score")


def kick_off(page):
    tap(page, "Start the match")
    steps.answer(page, "The weather", "7")
    steps.roll_the_rest(page)


def confirm(host, guest):
    tap(host, "Confirm the result")
    sees(guest, "Waiting for Blues")
    tap(guest, "Confirm the result")
    for page in (guest, host):
        sees(page, "Copy the link")


def test_a_whole_match_on_two_phones(staged, phone, empty_site):
    host, guest, _ = staged("a_fixture", "not-so-grandstand", "stream")
    kick_off(host)
    tap(host, "Skip this step")
    sees(host, "Inducements for Blues")
    tap(guest, "Choose them")
    tap(guest, "More: Bribes")
    expect(guest.locator("#total .amount")).to_have_text("0k")
    tap(guest, "Hire them")
    steps.answer(host, "Nominate an edge", "Home end")
    tap(host, "Go to kick-off")
    spectator = phone(empty_site.url)
    spectator.goto(host.url)

    # A field goal on the board. A picker that is open on the other phone stays open.
    host.get_by_role("radio", name="Touchdown").click()
    guest.get_by_role("radio", name="Field goal").click()
    tap(guest, "Kick board: Blues")
    guest.goto(guest.locator("#share").input_value() + "&x=24&y=8&dice=11-")
    tap(guest, "Log this kick")
    for page in (host, spectator):
        expect(score(page)).to_have_text("0–1")
    host.get_by_role("group", name="Reds").get_by_role("button").first.click()

    # The stand comes down. The other coach logs the same touchdown, and is asked.
    steps.answer(host, "Does the Not-so-Grandstand at the home end hold?", "2")
    steps.log_feat(guest, "Touchdown", "Reds", 1, "Is it the same?")
    tap(guest, "The same: count it once")
    steps.answer(guest, "Whose fans were on", "9")
    sees(spectator, "It was full of Blues fans")

    # A slip, undone.
    steps.log_feat(host, "Touchdown", "Blues", 4, "scores a touchdown for Blues")
    host.get_by_role("button", name=re.compile("Undo: .* for Blues")).click()
    expect(guest.locator("s")).to_contain_text("scores a touchdown for Blues")

    # A tap arrives, but its answer is lost. It is sent again, and counts once.
    host.route("**/play/", lambda route: (route.fetch(), route.abort()), times=1)
    steps.log_feat(host, "Completion", "Reds", 2, "completes a pass")
    steps.is_sent(host)

    # The signal drops. Taps are kept, through a reload and a closed tab.
    servers.wait_for(lambda: host.evaluate(HAS_ITS_COPY), "the copy for no signal")
    host.get_by_label(re.compile("Change: .* completes a pass")).click()
    tap(host, "Correct", exact=True)
    sees(host, "What should this have been?")
    host.context.set_offline(True)
    steps.log_feat(host, "Completion", "Reds", 6, "Waiting to send: Completion")
    steps.log_feat(host, "Interception", "Reds", 3, "The last: Interception")
    tap(host, "Take back the last")
    steps.log_feat(host, "Touchdown", "Reds", 3, "The last: Touchdown")
    host.reload()
    sees(host, "A loose ball drifts D3 squares downstream")
    steps.log_casualty(host, "Blues", 5, "Reds")
    expect(host.locator("#outbox")).to_contain_text("3 taps wait. The last: Casualty")
    context, address = host.context, host.url
    host.close()
    context.set_offline(False)
    host = context.new_page()
    host.goto(address)
    expect(score(guest)).to_have_text("2–1")
    steps.answer(guest, "What happened to", "41–48: Miss next game")
    steps.answer(guest, "Apothecary for", "No apothecary")

    steps.blow_the_whistle(host)
    sees(host, "Full time")
    steps.answer_the_rest(host)
    sees(host, "is unusable until it is repaired for 20k")
    confirm(host, guest)
    expect(guest.get_by_text("intercepts")).to_have_count(0)
    expect(score(spectator)).to_have_text("2–1")
    expect(guest.locator(".timeline").get_by_text("completes a pass")).to_have_count(1)


def test_a_half_typed_figure_survives_and_no_script_is_needed(staged, phone, empty_site):
    host, guest, boss = staged("a_fixture")
    tap(host, "Start the match")
    steps.answer(host, "The weather", "7")
    typed = host.get_by_label("Petty cash for Reds").get_by_role("textbox")
    typed.fill("6")
    plain = phone(
        empty_site.url, java_script_enabled=False, storage_state=guest.context.storage_state()
    )
    plain.goto(host.url)
    steps.answer(plain, "Petty cash for Blues", "None")
    sees(host, "Blues move nothing")
    host.keyboard.type("0\n")
    sees(host, "Reds move 60k")

    plain.reload()
    steps.roll_the_rest(plain)
    tap(plain, "Go to kick-off")
    steps.log_casualty(plain, "Reds", 2, "Blues")
    sees(plain, "What happened to")

    # Back closes the picker, and does not leave the match.
    host.get_by_role("radio", name="Touchdown").click()
    host.go_back()
    expect(host.locator(".picker")).to_be_hidden()
    sees(host, "What happened to")

    # The rest from paper, and then a correction.
    host.get_by_text("Stop, or finish another way").click()
    tap(host, "Finish by quick report")
    for team, goals in (("Reds", "1"), ("Blues", "0")):
        host.get_by_role("region", name=team, exact=True).get_by_label("Score", exact=True).fill(
            goals
        )
        host.get_by_label(f"MVP for {team}").select_option("here")
        host.get_by_label(f"Winnings for {team}").fill("40")
        host.get_by_label(f"Fan Factor of {team}").select_option("0")
    host.get_by_label("Touchdowns by").first.fill("7")
    tap(host, "File the report")
    steps.answer_the_rest(host)
    confirm(host, guest)

    # An open match follows the result by itself, and a reload would race with that.
    tap(boss, "Correct or void")
    tap(boss, "Start a correction")
    boss.get_by_label(re.compile("Change: .* scores a touchdown")).click()
    tap(boss, "Correct", exact=True)
    steps.log_feat(boss, "Touchdown", "Reds", 8, "See what it changes")
    tap(boss, "See what it changes")
    boss.get_by_label("Reason").fill("It was number 8.")
    tap(boss, "Correct the match")
    sees(boss, "Reason: It was number 8.")


def counting(staged, *upgrades):
    phones = list(staged("a_fixture", *upgrades))[:2]
    for page in phones:
        page.add_init_script(COUNT_TAPS)
        page.reload()
    return phones


def taps(*phones):
    return sum(page.evaluate("+localStorage.taps") for page in phones)


def two_one_with_three_casualties(page, injury, after_a_touchdown=lambda: None):
    for n, (team, victims) in enumerate([("Reds", "Blues"), ("Blues", "Reds"), ("Reds", "Blues")]):
        steps.log_casualty(page, victims, 5, team)
        steps.answer(page, "What happened to", injury)
        steps.log_feat(page, "Touchdown", team, 1, f"scores a touchdown for {team}")
        after_a_touchdown()
        if n == 1:
            tap(page, "Half time")
    expect(score(page)).to_have_text("2–1")
    steps.blow_the_whistle(page)
    sees(page, "Full time")


def test_a_match_at_a_bare_ground_with_dice_rolled_here_takes_at_most_45_taps(staged):
    host, guest = counting(staged)
    tap(host, "Start the match")
    steps.roll_the_rest(host)
    tap(host, "Go to kick-off")
    two_one_with_three_casualties(host, "Roll D68 here")
    steps.answer_the_rest(host)
    confirm(host, guest)
    assert 25 < taps(host, guest) <= 45


def test_a_match_at_a_busy_ground_with_typed_dice_takes_at_most_75_taps(staged):
    stands = ["not-so-grandstand", "terracing", "grandstand"]
    host, guest = counting(
        staged, *stands, "stream", "trees", "stumps", "floodlights", "stewarding"
    )

    def answer(*pairs):
        for question, button in pairs:
            steps.answer(host, question, button)

    tap(host, "Start the match")
    answer(("The Floodlights", "Lights on"), ("The weather", "11"), ("How rainy", "3"))
    answer(("Petty cash", "None"), ("Petty cash", "None"), ("Inducements", "Nothing"))
    answer(
        ("cards for Reds", "3"),
        ("cards for Blues", "6"),
        ("Fans for Reds", "8"),
        ("Fans for Blues", "5"),
    )
    answer(("1 of 3", "Home end"), ("2 of 3", "Left side"), ("3 of 3", "Right side"))
    tap(host, "Skip this step")
    answer(("Who wins the toss", "Reds"), ("Reds choose", "Receive"))
    two_one_with_three_casualties(host, "41–48: Miss next game", lambda: answer(("hold?", "7")))
    for team in ("Reds", "Blues"):
        card = host.get_by_role("region", name=f"MVP for {team}")
        card.get_by_text("We drew it at the table").click()
        card.get_by_role("button", name=re.compile("^3 ")).click()
        card.wait_for(state="detached")
    answer(
        ("Winnings for Reds", "2"), ("Roll the winnings again", "5"), ("Winnings for Blues", "3")
    )
    answer(("Fan Factor for Reds", "11"), ("Fan Factor for Blues", "6"))
    answer(
        ("Wear on the pitch", "4"),
        ("The groundskeeper", "Wet, now 3"),
        ("groundskeeper's work", "2"),
    )
    confirm(host, guest)
    assert 45 < taps(host, guest) <= 75


def test_a_casualty_is_logged_by_keyboard_alone(staged):
    host, *_ = staged("a_fixture")
    kick_off(host)
    tap(host, "Go to kick-off")
    sees(host, "Touchdown")
    host.reload()

    def press(*keys):
        for key in keys:
            host.keyboard.press(key)

    def tab_to(control):
        for _ in range(30):
            if control.evaluate("(control) => control === document.activeElement"):
                return
            press("Tab")
        raise AssertionError(f"Tab never reached {control}.")

    press("Tab", "Enter")  # Skips the masthead.
    tab_to(host.get_by_role("radio", name="Touchdown"))
    press("ArrowRight", "Enter", "Escape")
    expect(host.get_by_role("radio", name="Casualty")).to_be_focused()
    press("Space")
    tab_to(host.get_by_role("radiogroup", name="Reds").get_by_role("radio").nth(3))
    press("ArrowRight", "Enter")
    expect(host.locator("[name=subject]").nth(4)).to_be_checked()
    tab_to(host.get_by_role("group", name="Blues").get_by_role("button").nth(1))
    press("Enter")
    injury = host.get_by_role("region", name="What happened to")
    expect(injury).to_be_visible()
    expect(injury.locator(":focus")).to_be_visible()
    tab_to(injury.get_by_role("button", name="Miss next game"))
    press("Enter")
    expect(host.get_by_role("region", name="Apothecary for").locator(":focus")).to_be_visible()


def test_a_poor_signal_on_an_old_phone(staged):
    host, guest, _ = staged("a_match_under_way")
    host.add_init_script(AS_SAFARI_15)
    host.reload()

    # The touchdown arrives, and its answer is lost. Taken back, it is undone on the site.
    host.route("**/play/", lambda route: (route.fetch(), route.abort()))
    steps.log_feat(host, "Touchdown", "Reds", 2, "Waiting to send: Touchdown")
    expect(score(guest)).to_have_text("1–0")
    host.reload()
    tap(host, "Take back the last")
    expect(score(guest)).to_have_text("0–0")
    host.unroute("**/play/")

    # A tap that the site always fails on is set aside, and those behind it go on.
    host.route("**/whistle/", lambda route: route.fulfill(status=500))
    steps.blow_the_whistle(host)
    steps.log_feat(host, "Touchdown", "Blues", 2, "Not sent: End the match")
    expect(score(guest)).to_have_text("0–1")
    host.reload()
    sees(host, "The site did not take it (500)")
    tap(host, "Discard")
    steps.is_sent(host)

    # However many taps wait, the notice covers no button. One that is refused says why.
    host.context.set_offline(True)
    for number in range(1, 7):
        steps.log_feat(host, "Completion", "Reds", number, "Completion")
    for _ in range(5):
        host.get_by_role("region", name="The dugout of Blues").get_by_role("button").click()
    sees(host, "11 taps wait.")
    host.evaluate("scrollTo(0, 0)")
    notice, buttons = (host.locator(each).bounding_box() for each in ("#outbox", ".plays"))
    assert notice["y"] + notice["height"] < buttons["y"]
    host.context.set_offline(False)
    sees(host, "Not counted (and 2 more): Use a re-roll. Blues have no re-roll left")
    expect(guest.locator("#timeline").get_by_text("completes a pass")).to_have_count(6)

    # On the home screen, a PDF is saved and the match stays where it is.
    host.evaluate("navigator.standalone = true")
    host.get_by_text("Stop, or finish another way").click()
    with host.expect_download() as saved:
        tap(host, "Match sheet (PDF)")
    assert saved.value.suggested_filename.endswith(".pdf") and host.url == guest.url


def test_skipping_a_drives_start_outlasts_a_reload_and_a_dispute_shows_at_once(staged):
    host, guest, _ = staged("a_match_under_way")
    steps.log_feat(host, "Touchdown", "Reds", 2, "scores a touchdown")
    tap(host, "Skip all")
    host.reload()
    expect(host.locator(".step:visible, [data-pass=all]:visible")).to_have_count(0)
    tap(host, "Back", exact=True)
    expect(host.locator(".step:visible")).to_have_count(1)

    steps.blow_the_whistle(host)
    guest.get_by_text("Not how it went?").click()
    guest.get_by_label("What is wrong").fill("It was a draw.")
    tap(guest, "Dispute it")
    expect(guest.locator("#disputed")).to_be_in_viewport()
