"""The demo's pages, in the browser that a coach has."""

from tests.support import servers
from tests.support.accessibility import serious_findings
from tests.support.browsing import redrawn_by, sees, tap

PAGES = [
    "",
    "seasons/1/",
    "matches/1/",
    "teams/1/",
    "teams/new/",
    "teams/2/ground/",
    "teams/1/shop/glass-roof/",
    "settings/",
    "kick/?x=21&y=6",
    "kick/records/",
    "matches/2/",
    "news/",
    "rules/",
    "stats/teams/",
    "stats/?season=1",
    "stats/ratings/",
    "stats/honours/",
]


def test_the_tour_kicks_a_goal_and_the_pages_fit_a_phone_and_pass_axe(phone, tmp_path):
    with servers.serving(servers.PBBL, tmp_path, "--demo") as server:
        page = phone(server.url)
        page.goto("/l/demo/")
        tap(page, "Kick a field goal")
        with redrawn_by(page, "weather=nice"):
            page.get_by_label("Weather").select_option("nice")
        page.get_by_text("Type the squares").click()
        page.get_by_label("From x").fill("24")
        page.get_by_label("From y").fill("8")
        with redrawn_by(page, "x=24"):
            tap(page, "Work it out")
        page.get_by_text("Our own dice").click()
        tap(page, "10", exact=True)
        tap(page, "Log this kick")
        sees(page, "kicks a field goal from 2 squares")

        checked = phone(server.url, storage_state=page.context.storage_state(), bypass_csp=True)
        faults = []
        for number, path in enumerate(PAGES):
            checked.emulate_media(color_scheme="dark" if number % 2 else "light")
            checked.goto(f"/l/demo/{path}")
            sees(checked, "PBBL League is unofficial")
            faults += [f"{path} {each}" for each in serious_findings(checked)]
        assert faults == []
