from datetime import date

import pytest

from matches.models import Result
from matches.services.fixtures import reopen_fixture
from pbbl.competition.past_results.reading import lines_in
from tests.competition.test_closing import open_offer
from tests.support.cast import as_, client_for
from tests.support.roster_files import as_text, as_workbook
from tests.teams.test_importing import Import

HEADER = [
    "Date",
    "Round",
    "Home",
    "Away",
    "Home TD",
    "Away TD",
    "Gate",
    "Home deaths",
    "Away deaths",
]
FIRST = ["2020-04-03", "1", "Orcs", "Humans", "2", "1", "24,000", "0", "1"]
SECOND = ["2020-04-20", "2", "Humans", "Orcs", "0", "0", "", "", ""]
CLEAN = as_text([HEADER, FIRST, SECOND])


def importing(cast, data=CLEAN, legs=2):
    if cast.season.status == "draft":
        cast.start_season(legs)
    return Import(cast.url("import_results", 1), cast.commissioner, data)


def stored():
    rows = Result.objects.order_by("at")
    return [(each.at.date(), each.fixture.round, each.scoreline, each.gate) for each in rows]


RIGHT = [
    (date(2020, 4, 3), 1, "Orcs 2–1 Humans", 24_000),
    (date(2020, 4, 20), 2, "Humans 0–0 Orcs", None),
]


def test_results_fill_their_fixtures_count_everywhere_and_move_no_gold(cast):
    gold, preview = cast.orcs.treasury, importing(cast)
    assert "1 of them lacks a gate or deaths" in preview.page.text and stored() == []
    preview.accept()
    assert (stored(), cast.season.fixtures.count(), cast.orcs.treasury) == (RIGHT, 2, gold)
    assert (cast.table()["Orcs"].points, cast.findings()) == (4, [])
    boss = client_for(cast.commissioner)
    assert "24,000 fans" in boss.get(cast.url("records")).text
    report = boss.get(cast.url("match", Result.objects.first().fixture_id)).text
    assert "An imported result" in report and "orfeit" not in report
    assert "1 imported result has no count of deaths" in boss.get(cast.url("close_season", 1)).text
    cast.close_season()
    assert (open_offer("graveyard").team, cast.findings()) == (cast.humans, [])


@pytest.mark.parametrize(
    "data",
    [
        as_text(
            [["Our league"], [], HEADER, FIRST, [], SECOND, ["Total", "", "", "", "2", "1"]], ";"
        ).encode("utf-16"),
        as_workbook([HEADER, [date(2020, 4, 3), *FIRST[1:]], SECOND]),
        "Week,When,Home team,Score,Away team,Crowd\nRound 1,3/4/2020,ORCS,2 - 1,humans,24k\n"
        "R2,20/4/2020,Humans,0:0,Orcs\n3,,Orcs,,Humans",
        "Date,Round,Home,TD,TD,Away,Gate\n3rd April 2020,1,Orcs,2,1,Humans,24.000\n"
        "Apr 20 2020,2,Humans,0,0,Orcs,",
    ],
    ids=["as saved", "a workbook", "one score column", "a heading twice"],
)
def test_other_shapes_give_the_same_results(cast, data):
    importing(cast, data).accept()
    assert stored() == RIGHT


@pytest.mark.parametrize("legs", [2, 0])
def test_the_same_file_twice_adds_nothing(cast, legs):
    importing(cast, legs=legs).accept()
    again = importing(cast)
    assert "All of these are here already" in again.page.text
    again.accept()
    assert stored() == RIGHT


def test_a_date_or_a_team_that_could_be_two_is_asked(cast):
    cast.add_team("Orcs!")
    preview = importing(cast, "Date,Home,Away,Score\n03/04/2020,Orcs.,Humns,1-0")
    asked = list(preview.page.context["interview"].asked)
    assert [each.options[each.suggestion] for each in asked] == [
        "Orcs",
        "Humans",
        "Day first: 03/04 is 3 April",
    ]
    assert "Import 1 result" not in preview.page.text
    preview.send(dates="month").accept()
    assert [(day, line) for day, _, line, _ in stored()] == [(date(2020, 3, 4), "Orcs 1–0 Humans")]


def test_it_is_all_or_nothing(cast):
    preview = importing(cast, CLEAN + "2020-05-01,3,Orcs,Humans,5,0")
    assert "Row 4: Orcs v Humans is being played or has another result" in preview.accept().text
    assert stored() == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2020-04-03", "31/02/2020", "Row 2: “31/02/2020” is not a date"),
        ("2020-04-03", "2999-01-01", "Row 2: no match can have been played"),
        ("Humans,2,1", "Humans,2,", "Row 2 has only one team"),
        ('"24,000"', "24", "write 24k"),
        ("Away TD", "Notes", "Row 1 has no heading for both"),
        ("2020-04-03", "26-04-03", "write the year of “26-04-03” in full"),
    ],
)
def test_a_bad_row_is_named(cast, old, new, cause):
    assert cause in importing(cast, CLEAN.replace(old, new)).page.text


def test_a_single_meeting_takes_the_files_home_side_and_can_be_lifted(cast):
    cast.start_season()
    drawn = cast.season.fixtures.get()
    importing(cast, f"Home,Away,Score\n{drawn.away},{drawn.home},1-0").accept()
    assert cast.table()[drawn.away.name].won == 1 and cast.season.fixtures.get().home == drawn.away
    reopen_fixture(**as_(cast.commissioner), fixture=cast.season.fixtures.get())
    assert stored() == []


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Score,Home Points,Away Points,Cas\nReds,Blues,2-1,3,0,4-0",
        "Team A,Team B,TD A,TD B,Cas A,Cas B\nReds,Blues,2,1,4,0",
        "Away,TD,Home,TD,Cas H,Cas A\nBlues,1,Reds,2,4,0",
        "Home,Away,Result,Score,Cas\nReds,Blues,W,2-1,4-0\nBlues,Reds,,vs,",
        "Home,Score,,Away,Cas 1,Cas 2\nReds,2,1,Blues,4,0",
    ],
)
def test_each_figure_goes_to_its_own_side(text):
    [line] = lines_in(text.encode())
    assert (line.home, line.score, line.casualties) == ("Reds", (2, 1), (4, 0))
