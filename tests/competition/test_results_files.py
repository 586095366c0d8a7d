"""What is read from a file of results, before any team or fixture is looked up."""

from datetime import date

import pytest

from pbbl.competition.past_results.dates import dates_of
from pbbl.competition.past_results.kinds import treatments_of
from pbbl.competition.past_results.reading import results_in
from pbbl.documents.sheets.files import Unreadable
from pbbl.documents.sheets.previews import ImportQuestions

ASKED = ""


def read(*rows, header="Home,Away,Score"):
    return results_in("\n".join([header, *rows]).encode())


def treated(lines):
    treatments = treatments_of(lines, ImportQuestions({}))
    return [(line.round, treatments[line.label]) for line in lines]


@pytest.mark.parametrize(
    ("titles", "right"),
    [
        (["Season 3 play-offs"], (None, "skip")),
        (["Season 3 play-offs,3 April"], (None, "skip")),
        (["3 April,Season 3 play-offs"], (None, "skip")),
        (["Round 2 (play-offs)"], (2, "skip")),
        (["Christmas friendlies"], (None, "friendly")),
        (["Chaos Cup", "Round 2"], (2, ASKED)),
        *(([title], (2, "league")) for title in ("Wk 2", "Rd. 2", "R2", "MD 2", "Season 3 week 2")),
        (["Round 2", "Group 1"], (2, "league")),
        (["Play-offs", "Round 2", "League"], (None, "league")),
        (["Play-offs", "Division 1"], (None, ASKED)),
        (["Final results"], (1, "league")),
        (["Semi Pros,Orcs"], (1, "league")),
    ],
)
def test_a_title_speaks_for_the_rows_under_it(titles, right):
    lines, _ = read("Round 1", "Orcs,Humans,2-1", *titles, "Orcs,Elves,2-1")
    assert treated(lines) == [(1, "league"), right]


def test_any_other_title_is_named():
    _, remarks = read("Round 1", "A,B,2-1", "The big one", "A,C,2-1", "Total,,4-2")
    assert remarks.notes == (
        "Passed over, as naming no round or kind of match: row 4, “The big one”.",
    )


@pytest.mark.parametrize(
    ("heading", "cell", "right"),
    [
        ("Competition", "Seminole League", "league"),
        ("Competition", "Season 3", "league"),
        ("Competition", "Chaos Cup League", ASKED),
        ("Competition", "Chaos Cup", ASKED),
        ("Competition", "League play-offs", ASKED),
        ("Competition", "Cup semi-final", "skip"),
        ("Competition", "Pre-season", "friendly"),
        ("Round", "Cup", ASKED),
        ("Notes", "Friendly (not league)", "friendly"),
        ("Notes", "Played as a friendly", ASKED),
        ("Notes", "Orcs reach the play-offs", ASKED),
        ("Notes", "Won on the final turn", "league"),
    ],
)
def test_a_kind_goes_by_whole_words_and_is_asked_when_in_doubt(heading, cell, right):
    lines, _ = read(f"A,B,2-1,{cell}", header=f"Home,Away,Score,{heading}")
    assert treated(lines) == [(None, right)]


@pytest.mark.parametrize(
    ("header", "rows", "notes"),
    [
        (
            "Round,Week,Home,Away,Score,Gate,Fans,Result",
            ["1,14,A,B,2-1,24k,9k,W"],
            ("Not read: Week, Fans, Result.",),
        ),
        ("Home,Away,Result,Score", ["A,B,W,2-1"], ("Not read: Result.",)),
        ("Home,Away,Score,Gate,Fans", ["A,B,2-1,24k,", "B,A,2-1,,9k"], ()),
        ("Home,TD,TD,Away,Notes", ["A,2,1,B,Friendly"], ()),
        ("Home,Score,,Away", ["A,2,1,B"], ()),
    ],
)
def test_a_column_is_named_if_a_cell_of_it_was_not_used(header, rows, notes):
    assert read(*rows, header=header)[1].notes == notes


@pytest.mark.parametrize(
    ("cell", "readings"),
    [
        ("02. Mrz", ((3, 2), (2, 3))),
        *((text, ((2, 1), (1, 2))) for text in ("01-févr", "01-févr.", "02-ene", "02.01.", "2/1")),
        ("mrt-00", ((3, 0),)),
        ("lut-00", tuple((month, 0) for month in range(1, 13))),
    ],
)
def test_a_score_that_became_a_date_is_recognised_in_other_languages(cell, readings):
    [line], _ = read(f"A,B,{cell}")
    assert line.dated["score"].readings == readings


def test_an_unknown_month_could_be_any():
    [line], _ = read("A,B,02-янв")
    assert {(2, 1), (1, 2), (2, 12)} <= set(line.dated["score"].readings)


def days(*cells):
    lines, _ = read(*(f'A,B,1-0,"{cell}"' for cell in cells), header="Home,Away,Score,Date")
    return list(dates_of(lines, date(2021, 1, 1), ImportQuestions({})).values())


@pytest.mark.parametrize(
    "cell",
    [
        *("2020-04-03", "2020/4/3", "20200403", "2020-04-03T19:30:00Z", "2020 Apr 3", "43924"),
        *("Friday, 3rd of April 2020", "April 3, 2020 7.30pm", "3-Apr-20", "3 avr. 2020"),
    ],
)
def test_a_date_that_reads_one_way_is_not_asked(cell):
    assert days(cell) == [date(2020, 4, 3)]


def test_one_date_settles_the_order_of_the_rest():
    assert days("03.04.2020", "13.04.20") == [date(2020, 4, 3), date(2020, 4, 13)]
    assert days("03/04/2020", "04/13/2020") == [date(2020, 3, 4), date(2020, 4, 13)]
    assert days("03/04/2020") == []


@pytest.mark.parametrize(
    "cells",
    [
        ["13/04/2020", "04/13/2020"],
        *([cell] for cell in ("April 2020", "3 April", "3/4", "Friday", "2020-13-04")),
        *([cell] for cell in ("Jan Feb Mar", "1 2 " + "9" * 40, "99999999")),
    ],
)
def test_no_part_of_a_date_is_made_up_or_swapped(cells):
    with pytest.raises(Unreadable, match="is not a date"):
        days(*cells)
