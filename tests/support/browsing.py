"""A real browser, and people to drive it."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import scenes, servers

PHONE = {"width": 360, "height": 740}
PASSWORD = "two-skulls-again"

expect.set_options(timeout=20_000)


@pytest.fixture
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if not (program := next(found, None)):
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def empty_site(browser, migrated_site):
    with servers.serving(servers.PBBL, migrated_site) as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture
def phone(browser):
    """Gives a new phone each time it is called. A script error or a blocked load fails the test."""
    faults = []

    def new_phone(url, **options):
        page = browser.new_context(base_url=url, viewport=PHONE, **options).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        return page

    yield new_phone
    assert not faults


@pytest.fixture
def staged(empty_site, phone, migrated_site):
    """Sets one of `tests.support.scenes`, and gives a signed-in phone for each person in it."""

    def stage(scene, *arguments):
        site = servers.site_environment(migrated_site)
        path, sessions = scenes.stage(scene, *arguments, environment=site)
        for session in sessions:
            page = phone(empty_site.url)
            page.context.add_cookies(
                [{"name": "sessionid", "value": session, "url": empty_site.url}]
            )
            page.goto(path)
            yield page

    return stage


def tap(page, name, **options):
    """Taps the first button or link of that name, and lets the page that it opens load."""
    button, link = (page.get_by_role(role, name=name, **options) for role in ("button", "link"))
    button.or_(link).first.click()
    page.wait_for_load_state()


@contextmanager
def redrawn_by(page, text):
    """Waits until htmx has drawn the answer to a request whose address or body holds this text."""
    with page.expect_response(lambda answer: text in f"{answer.url} {answer.request.post_data}"):
        yield
    page.wait_for_function("() => !document.querySelector('.htmx-request, .htmx-settling')")


def sign_up(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    tap(page, "Create account")


def sees(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
