"""A large paste is read as a file is. Any form past a limit gets a page that names it."""

from html import unescape
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.support.cast import client_for

ROSTER = "Race\tHuman\nName\tPosition\tNotes\nAl\tLineman\t\n"
BLANK_ROW = "\t" * 98 + "\r\n"


def paste(cast, text):
    return client_for(cast.orcs.coach).post(cast.url("import_team"), {"pasted": text})


def test_a_paste_of_three_megabytes_is_previewed(cast):
    response = paste(cast, ROSTER + BLANK_ROW * 30_000)
    assert response.status_code == 200
    assert [each.name for each in response.context["roster"].players] == ["Al"]


def test_a_paste_just_over_its_limit_comes_back_in_its_form(cast):
    response = paste(cast, ROSTER + BLANK_ROW * 55_000)
    assert response.status_code == 422
    assert "larger than 5 MB" in response.text and ROSTER in response.text


def test_a_preview_is_never_too_large_to_send_back(cast):
    chance = Random(1)
    rows = (
        "Al\tLineman" + "".join(f"\t{chance.randbytes(900).hex()}" for _ in range(20))
        for _ in range(100)
    )
    response = paste(cast, "\n".join(["Name\tPosition" + "\tSkills" * 20, *rows]))
    assert response.status_code == 422
    assert "more text than a preview can carry" in response.text


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (lambda: {"pasted": "x" * 7_000_000}, "A pasted table can be 5 MB"),
        (lambda: {"x": ["x"] * 2_001}, "2,000 fields at most"),
        (lambda: {"x": [SimpleUploadedFile("x", b"x") for _ in range(101)]}, "too many files"),
    ],
    ids=["text", "fields", "files"],
)
def test_a_form_past_a_limit_is_told_which(cast, form, cause):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(cast.orcs.coach.user)
    browser.get(cast.url("import_team"))
    response = browser.post(cast.url("import_team"), form())
    assert response.status_code == 413
    assert cause in response.text


def test_the_api_refuses_a_large_body_in_json(db):
    response = Client().post("/api/v1/kicks", " " * 7_000_000, "application/json")
    assert response.status_code == 413 and "too large" in response.json()["detail"]


def test_other_bad_requests_name_their_own_cause(db):
    broken = Client().generic("POST", "/accounts/login/", "x", "multipart/form-data; boundary=")
    assert broken.status_code == 400 and "malformed" in broken.text
    stray = Client().get("/", headers={"Host": "elsewhere.invalid"})
    assert stray.status_code == 400 and "PBBL_URL" in stray.text


def test_three_megabytes_in_a_short_field_is_refused_by_that_fields_limit(cast):
    news = {"title": "News", "text": "[" * 3_000_000}
    response = client_for(cast.commissioner).post(cast.url("write_news"), news)
    assert response.status_code == 422
    assert "at most 10000 characters" in unescape(response.text)
