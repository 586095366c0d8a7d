"""The demo, crawled on a phone in each role."""

import pytest

from pbbl.ops.demo.cast import PIE_STALL
from tests.support import servers
from tests.support.accessibility import serious_findings
from tests.support.crawling import crawl
from tests.support.long_names import layout_faults, lengthen

MOST_BYTES = 100_000

# Each file counts once, compressed as it was sent.
WEIGHT = """async () => {
    await document.fonts.ready;
    const files = performance.getEntries()
        .filter((each) => each.encodedBodySize)
        .filter((each) => !/\\/(poll|watch|crest|photos\\/\\d+|logo|banner)\\//.test(each.name));
    return Object.fromEntries(files.map((each) => [each.name.split("#")[0], each.encodedBodySize]));
}"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with servers.serving(servers.PBBL, tmp_path_factory.mktemp("demo"), "--demo") as server:
        yield server
        assert "Traceback" not in server.output


def names_in_the_demo(page):
    """Of the league, and of each coach, team, ground, player and invented upgrade."""
    league = "/api/v1/leagues/demo"
    names = {page.request.get(league).json()["name"], PIE_STALL.name}
    for kind in ("teams", "grounds", "players"):
        rows = []
        while more := page.request.get(f"{league}/{kind}?offset={len(rows)}").json()["items"]:
            rows += more
        names |= {row["name"] for row in rows}
        names |= {row["coach"] for row in rows if "coach" in row}
    return names


def faults_of(page, names):
    if (weight := sum(page.evaluate(WEIGHT).values())) > MOST_BYTES:
        yield f"weighs {weight:,} bytes"
    yield from serious_findings(page)
    yield from layout_faults(page)
    lengthen(page, names)
    yield from (f"with long names {fault}" for fault in layout_faults(page))


@pytest.mark.parametrize(
    ("role", "scheme", "must_reach"),
    [
        ("visitor", "light", {"account_login", "shop_item", "season_review", "coach", "search"}),
        ("coach", "dark", {"hire", "challenges", "notifications", "import_team", "team_photos"}),
        ("commissioner", "light", {"settings", "close_season", "site_status", "look", "page"}),
    ],
)
def test_every_kind_of_page(demo, phone, role, scheme, must_reach):
    # A service worker would hide the size that each file was sent at.
    page, faults, reached = phone(demo.url, color_scheme=scheme, service_workers="block"), [], set()
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    chromium = page.context.new_cdp_session(page)
    chromium.send("Network.enable")
    chromium.send("Network.setCacheDisabled", {"cacheDisabled": True})  # Each visit is a first.
    if role != "visitor":
        page.goto("/accounts/login/")
        page.locator(f"button[name=as][value={role}]").click()
        page.locator(".account").wait_for()
    names = names_in_the_demo(page)
    for name, *_ in crawl(page, "/", faults=faults):
        reached.add(name)
        faults += [f"{page.url} {fault}." for fault in faults_of(page, names)]
    assert not faults, "\n".join(faults)
    assert reached >= must_reach


def test_a_league_can_go_on_the_home_screen(demo, phone):
    page = phone(demo.url)
    for path in ("/", "/l/demo/"):
        page.goto(path)
        chromium = page.context.new_cdp_session(page)
        manifest = chromium.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["startUrl"] == demo.url + path
        obstacles = chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
        for icon in manifest["manifest"]["icons"]:
            assert page.request.get(icon["url"]).headers["content-type"] == "image/png"


def test_axe_finds_a_button_with_no_name(phone):
    page = phone("http://127.0.0.1")
    page.set_content("<html lang='en'><title>A page</title><button></button>")
    assert serious_findings(page) == ["fails button-name at <button></button>"]
