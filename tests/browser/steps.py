"""What people do on the way to the thing that a test is about."""

from tests.support.browsing import redrawn_by, sees, sign_up, tap

DUE = ".question:not(.optional) section.call"


def found_a_league(page):
    """From an empty site. Gives the invite link."""
    page.goto("/")
    tap(page, "Create the first account")
    sign_up(page, "boss")
    page.get_by_label("League name").fill("Tuesday Club")
    tap(page, "Found the league")
    tap(page, "Invite coaches")
    return page.get_by_label("Invite link").input_value()


def join(page, invite, username):
    page.goto(invite)
    sign_up(page, username)


def fill_team(page, name, race="Human", **counts):
    page.get_by_label("Team name").fill(name)
    if race != "Human":
        with redrawn_by(page, "race="):
            page.get_by_label("Race").select_option(label=race)
    for label, count in ({"Lineman": 11} | counts).items():
        page.get_by_role("spinbutton", name=label, exact=True).fill(str(count))


def create_team(page):
    tap(page, "Create", exact=True)
    sees(page, "are ready to play")


def start_the_season(page):
    tap(page, "Admin")
    tap(page, "Draw the fixtures")
    tap(page, "Draw", exact=True)
    tap(page, "Start Season 1")
    sees(page, "Season 1 is under way")


def log_feat(page, feat, team, number, outcome):
    page.locator(f'.plays [data-heading^="{feat}:"]').click()
    page.locator(f'.culprits [aria-label*="{team}"] button').nth(number - 1).click()
    sees(page, outcome)


def log_casualty(page, team, number, by_team):
    page.locator('.plays [value="casualty"]').click()
    page.locator(f'[role=radiogroup][aria-label*="{team}"] input').nth(number - 1).click()
    page.locator(f'.culprits [aria-label*="{by_team}"] button').first.click()


def blow_the_whistle(page):
    page.get_by_text("Final whistle", exact=True).click()
    tap(page, "End the match")


def answer(page, question, button):
    name = page.get_by_role("region", name=question).first.get_attribute("id")
    page.locator(f"#{name}").get_by_role("button", name=button, exact=True).click()
    page.locator(f"#{name}").wait_for(state="hidden")
    is_sent(page)


def is_sent(page):
    page.locator("#outbox > :visible").wait_for(state="detached")


def roll_the_rest(page):
    tap(page, "Roll the rest for us")
    page.locator("#roll-the-rest").wait_for(state="detached")


def answer_the_rest(page):
    """After the whistle, with whatever comes first, until the summary shows."""
    while True:
        page.locator(f"#changes, #roll-the-rest, {DUE}").first.wait_for()
        if page.locator("#changes").count():
            return
        if page.locator("#roll-the-rest").count():
            roll_the_rest(page)
            continue
        card = page.locator("#" + page.locator(DUE).first.get_attribute("id"))
        card.get_by_role("button").first.click()
        card.wait_for(state="detached")
