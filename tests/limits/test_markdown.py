"""Markdown costs time and space in proportion to its text, even what is stored already."""

import pytest

from pbbl.core.markdown import to_html
from pbbl.teams.models import Team
from tests.support.capped import outcomes
from tests.support.cast import client_for

WIDE_TABLE = "|" + "a|" * 1_200 + "\n|" + "-|" * 1_200 + "\n" + "a\n" * 2_500
REPEATED_LINK = "[a]: http://example.org/" + "y" * 5_000 + "\n\n" + "[a] " * 1_200
DEEP_LIST = "- " * 6 + "Deep <b>\n\nThe end"
AWKWARD = {
    "wide table": WIDE_TABLE,
    "many tables": ("|" + "a|" * 99 + "\n|" + "-|" * 99 + "\n" + "a\n" * 300 + "\n") * 9,
    "repeated link": REPEATED_LINK,
    "repeated title": '[a]: / "' + "&" * 5_000 + '"\n\n' + "[a] " * 1_200,
    "short links": "[a]:/\n\n" + "[a] " * 2_490,
    "quotations": ">>>>>>>>>>>a\n\n" * 700,
    "lists": "- - - - - a\n" * 830,
    "emphasis": "*" * 4_999 + "a" + "*" * 4_999,
    "mixed emphasis": "*_" * 5_000,
    "brackets": "[a](" * 2_500,
    "autolinks": "<a@b.c>" * 1_400,
}


def test_no_text_grows_out_of_proportion(tmp_path):
    for name, size in outcomes("markdown", AWKWARD, tmp_path).items():
        assert size < 15 * len(AWKWARD[name]), name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WIDE_TABLE, "too many table cells"),
        (REPEATED_LINK, "links are too long in all"),
        (DEEP_LIST, "nested too deeply"),
    ],
    ids=["table", "link", "list"],
)
def test_a_form_says_what_to_simplify_and_keeps_the_text(cast, text, cause):
    news = {"title": "News", "text": text}
    response = client_for(cast.commissioner).post(cast.url("write_news"), news)
    assert response.status_code == 422
    assert (
        cause in response.text and text[-50:].strip().replace("<b>", "&lt;b&gt;") in response.text
    )


def test_such_a_text_that_is_stored_already_is_shown_whole_as_text(cast):
    Team.objects.update(story=DEEP_LIST)
    page = client_for(None).get(cast.url("team", cast.orcs.pk)).text
    assert "<p>- - - - - - Deep &lt;b&gt;</p>\n\n<p>The end</p>" in page


def test_a_large_table_and_five_levels_of_list_are_formatted():
    table = "|Team" * 30 + "|\n" + "|-" * 30 + "|\n" + ("|2-1" * 30 + "|\n") * 30
    assert to_html(table).count("<td>") == 900
    assert to_html("- " * 5 + "Deep").count("<ul>") == 5
    assert "Deep" in to_html("- " * 5 + "Deep")
