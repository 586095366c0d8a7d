from datetime import date, time
from functools import partial
from unittest.mock import patch
from uuid import uuid4

import pytest
from django.db import OperationalError
from psycopg.errors import DiskFull

from matches.models import Fixture, Result
from matches.services.fixtures import reopen_fixture
from pbbl.competition.past_results.kinds import kind_named_in
from pbbl.competition.past_results.reading import results_in
from pbbl.competition.services import past_results
from tests.competition.test_closing import open_offer
from tests.support.cast import as_, client_for
from tests.support.roster_files import as_text, as_workbook, sample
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
        CLEAN.replace("2020-04-03", "43924").replace('"24,000"', "2.40E+04"),
    ],
    ids=["as saved", "a workbook", "one score column", "a heading twice", "lost formats"],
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
    asked = list(preview.page.context["questions"].asked)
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
    [line], _ = results_in(text.encode())
    assert (line.home, line.score, line.casualties) == ("Reds", (2, 1), (4, 0))


def drawn(cast, *pairings):
    """Starts the season with these fixtures, as (round, home, away)."""
    cast.start_season(2)
    cast.season.fixtures.all().delete()
    for number, home, away in pairings:
        cast.stage.fixtures.create(
            season=cast.season, round=number, home=cast.team(home), away=cast.team(away)
        )


def fixtures(cast):
    return [
        (each.round, each.result.scoreline if each.status == "played" else str(each))
        for each in cast.season.fixtures.order_by("id")
    ]


BOTH_LEGS = (1, "Orcs", "Humans"), (2, "Humans", "Orcs")


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("drawn", [(1, "Orcs 1–2 Humans"), (2, "Humans v Orcs")]),
        ("swapped", [(1, "Humans 2–1 Orcs"), (2, "Humans v Orcs")]),
        ("return", [(1, "Orcs v Humans"), (2, "Humans 2–1 Orcs")]),
    ],
)
def test_a_result_the_wrong_way_round_is_asked_about(cast, answer, right):
    drawn(cast, *BOTH_LEGS)
    preview = importing(cast, sample("wrong-way-round.csv"))
    assert "which is drawn as Orcs v Humans" in preview.page.text
    assert preview.accept().status_code == 422 and stored() == []
    preview.send(**{"fixture-2": answer}).accept()
    assert (fixtures(cast), cast.table()["Humans"].won, cast.findings()) == (right, 1, [])
    again = importing(cast, sample("wrong-way-round.csv")).send()
    assert "All of these are here already" in again.page.text


def test_a_turned_result_keeps_each_figure_with_its_team(cast):
    drawn(cast, *BOTH_LEGS)
    preview = importing(cast, "Round,Home,Away,Score,Cas,Deaths\n1,Humans,Orcs,2-1,4-0,0-3")
    assert "The file has Humans at home" in preview.send(**{"fixture-2": "drawn"}).page.text
    preview.accept()
    humans = cast.humans.team_results.get()
    assert (humans.scored, humans.casualties, humans.deaths, humans.kills) == (2, 4, 0, 3)


@pytest.mark.parametrize(("answer", "number"), [("file", 7), ("draw", 1)])
def test_another_round_than_the_draws_is_asked_about(cast, answer, number):
    drawn(cast, *BOTH_LEGS)
    preview = importing(cast, "Round,Home,Away,Score\n7,Orcs,Humans,1-0")
    assert "says round 7, but its fixture is in round 1" in preview.page.text
    preview.send(rounds=answer).accept()
    assert fixtures(cast)[0] == (number, "Orcs 1–0 Humans")


def test_a_single_meeting_can_keep_the_draws_sides(cast):
    drawn(cast, (1, "Orcs", "Humans"))
    preview = importing(cast, sample("wrong-way-round.csv"))
    assert "home side is swapped" in preview.page.text
    assert "Something has changed" in preview.accept(sides="draw").text
    preview.accept()
    assert fixtures(cast) == [(1, "Orcs 1–2 Humans")]


def test_a_row_that_agrees_with_the_draw_keeps_its_fixture(cast):
    drawn(cast, (1, "Orcs", "Humans"), (3, "Orcs", "Humans"))
    importing(cast, "Round,Home,Away,Score\n,Orcs,Humans,5-0\n1,Orcs,Humans,1-0").accept()
    assert fixtures(cast) == [(1, "Orcs 1–0 Humans"), (3, "Orcs 5–0 Humans")]


@pytest.mark.parametrize("legs", [4, 0])
def test_the_same_score_in_a_later_round_is_a_new_result(cast, legs):
    if legs:
        drawn(cast, (1, "Orcs", "Humans"), (3, "Orcs", "Humans"))
    for number in (1, 3):
        importing(cast, f"Round,Home,Away,Score\n{number},Orcs,Humans,1-0", legs).accept()
    assert fixtures(cast) == [(1, "Orcs 1–0 Humans"), (3, "Orcs 1–0 Humans")]


def test_a_round_that_has_another_result_is_asked_about(cast):
    drawn(cast, (1, "Orcs", "Humans"), (3, "Orcs", "Humans"))
    importing(cast, "Round,Home,Away,Score\n1,Orcs,Humans,1-0").accept()
    preview = importing(cast, "Round,Home,Away,Score\n1,Orcs,Humans,2-0")
    assert list(preview.question("fixture-2").options) == ["return", "skip"]
    assert "1 row is left out" in preview.send(**{"fixture-2": "skip"}).page.text


def test_accepting_twice_after_a_question_imports_once(cast):
    drawn(cast, *BOTH_LEGS)
    preview = importing(cast, sample("wrong-way-round.csv")).send(**{"fixture-2": "drawn"})
    shown = preview.page.context
    form = {"read": shown["read"], "accept": shown["shown"], "fixture-2": "drawn", "token": uuid4()}
    assert [preview.client.post(preview.url, form).status_code for _ in range(2)] == [302, 302]
    assert len(stored()) == 1


def test_a_play_off_row_stays_out_of_the_table(cast):
    preview = importing(cast, sample("play-off-row.csv"), legs=0)
    assert "1 row is left out" in preview.page.text and "Not read" not in preview.page.text
    preview.accept()
    assert (cast.table()["Orcs"].points, cast.table()["Humans"].points) == (3, 0)
    assert fixtures(cast) == [(None, "Orcs 1–0 Humans")]


@pytest.mark.parametrize("legs", [2, 0])
def test_a_friendly_is_kept_outside_the_table_and_can_be_taken_back(cast, legs):
    file = "Type,Home,Away,Score\nLeague,Orcs,Humans,1-0\nFriendly,Humans,Orcs,2-0"
    preview = importing(cast, file, legs)
    assert "1 of them lacks a gate" in preview.page.text
    preview.accept()
    friendly = cast.season.fixtures.get(stage=None)
    assert (friendly.result.scoreline, cast.table()["Humans"].points) == ("Humans 2–0 Orcs", 0)
    assert "All of these are here already" in importing(cast, file).page.text
    assert "An imported result" in client_for(None).get(cast.url("match", friendly.pk)).text
    reopen_fixture(**as_(cast.commissioner), fixture=friendly)
    assert (len(stored()), cast.findings()) == (1, [])


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Round,Home,Away,Score\n1,A,B,1-0\nFinal,A,B,1-0\nSF2,A,B,1-0", "-PP"),
        ("Stage,Home,Away,Score\nGroup A,A,B,1-0\nRound of 16,A,B,1-0\nWarm-up,A,B,1-0", "-PF"),
        ("Home,Away,Score,Friendly?\nA,B,1-0,\nA,B,1-0,x\nA,B,1-0,no", "-F-"),
        ("Home,Away,Score,Notes\nA,B,1-0,Final\nA,B,1-0,friendly\nA,B,1-0,Semi-final", "-FP"),
        ("Home,Away,Score\nA,B,1-0\nPlay-offs\nRound 1\nA,B,1-0\nLeague\nA,B,1-0", "-P-"),
        ("Friendlies\nHome,Away,Score\nA,B,1-0\nRound 1\nA,B,1-0", "F-"),
        ("League and play-offs\nHome,Away,Score\nFinalists,Cups,1-0", "-"),
    ],
)
def test_play_offs_and_friendlies_however_they_are_marked(text, kinds):
    lines, _ = results_in(text.encode())
    letters = {None: "-", "playoff": "P", "friendly": "F"}
    assert "".join(letters[kind_named_in(line.label)] for line in lines) == kinds


def test_a_heading_gives_its_round_to_the_rows_under_it():
    lines, _ = results_in(b"Round 1\nHome,Away,Score\nA,B,1-0\nRound 2,3 April\nB,A,0-0")
    assert [line.round for line in lines] == [1, 2]


def test_an_unknown_kind_is_asked_and_a_known_one_can_be_overruled(cast):
    file = "Type,Home,Away,Score\nDerby,Orcs,Humans,1-0\nCup final,Orcs,Humans,2-0"
    preview = importing(cast, file, legs=0)
    questions = preview.page.context["questions"]
    derby, cup = questions.asked
    assert (list(questions.open), cup.answer) == ([derby.key], "skip")
    preview.send(**{cup.key: "league"}).accept()
    assert cast.table()["Orcs"].won == 2


def test_the_preview_goes_on_naming_unread_columns_and_a_doubtful_encoding(cast):
    file = "Home,Away,Result,Home TD,Away TD,Referee,\nOrcs,Humans,W,1,0,Michał,wet"
    preview = importing(cast, file.encode("cp1250"))
    for page in (preview.page, preview.send().page):
        assert "Not read: Result, Referee, column 7." in page.text and "not Unicode" in page.text


@pytest.mark.parametrize(
    ("cell", "readings"),
    [
        *((text, ((2, 1), (1, 2))) for text in ("02-Jan", "1-Feb", "Feb-01", "02. Jan", "46054")),
        *((text, ((2, 1), (1, 2))) for text in ("02/01/2026", "2/1/26", "2026-02-01 00:00:00")),
        *((text, ((3, 0),)) for text in ("Mar-00", "2000-03-01", "01/03/2000")),
        ("01-Jan", ((1, 1),)),
    ],
)
def test_a_score_that_became_a_date_is_recognised(cell, readings):
    [line], _ = results_in(f"Home,Away,Score\nA,B,{cell}".encode())
    assert line.dated["score"].readings == readings


def test_a_score_that_became_a_date_is_asked_and_one_that_became_a_time_is_read(cast):
    rows = [
        ["Away", "Home", "Score", "Cas"],
        ["Humans", "Orcs", date(2026, 2, 1), date(2000, 3, 1)],
        ["Orcs", "Humans", time(3, 1), "0-0"],
    ]
    preview = importing(cast, as_workbook(rows))
    _, score, casualties = preview.page.context["questions"].asked
    assert (score.suggestion, casualties.suggestion) == ("", "0-3")
    assert score.options["1-2"] == "Orcs 1–2 Humans" and "Import 2" not in preview.page.text
    preview.send(**{score.key: "1-2"}).accept()
    assert sorted(line for _, line in fixtures(cast)) == ["Humans 1–3 Orcs", "Orcs 1–2 Humans"]
    assert sorted(cast.humans.team_results.values_list("casualties", flat=True)) == [0, 3]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(sample("not-a-table.json"), "That is JSON"), (sample("snow-troll.xml"), "That is XML")],
)
def test_another_kind_of_file_is_named_with_what_is_accepted(cast, data, cause):
    page = importing(cast, data).page
    assert cause in page.text and "Results can be CSV, TSV or XLSX" in page.text


def test_with_away_on_the_left_the_order_of_a_figure_can_be_corrected(cast):
    drawn(cast, *BOTH_LEGS)
    preview = importing(cast, "Away,Home,Score,Cas H,Cas A\nHumans,Orcs,2-1,4,0")
    assert "Orcs 1–2 Humans" in preview.page.text
    preview.send(order="home").accept()
    assert (fixtures(cast)[0], cast.orcs.team_results.get().casualties) == (
        (1, "Orcs 2–1 Humans"),
        4,
    )


@pytest.fixture
def in_parts(monkeypatch):
    monkeypatch.setattr(past_results, "RESULTS_A_PART", 1)
    return partial(monkeypatch.setattr, past_results, "give_way")


def test_a_large_file_is_stored_in_parts_with_the_lock_free_between_them(cast, in_parts):
    seen_between = []
    in_parts(lambda: seen_between.append(stored()))
    importing(cast).accept()
    assert (seen_between, stored(), cast.findings()) == ([RIGHT[:1]], RIGHT, [])


def test_a_change_between_two_parts_stops_it_and_says_how_far_it_got(cast, in_parts):
    in_parts(lambda: Fixture.objects.filter(round=2).update(status="cancelled"))
    page = importing(cast).accept()
    assert "It stopped after 1 result" in page.text
    assert stored() == RIGHT[:1]


def test_a_full_disk_between_two_parts_does_not_claim_that_nothing_was_saved(cast, in_parts):
    def fill_the_disk():
        raise OperationalError("could not extend file") from DiskFull()

    preview = importing(cast)
    with patch.object(past_results, "require_not_fixed") as check:
        in_parts(lambda: setattr(check, "side_effect", lambda season: fill_the_disk()))
        assert "It stopped after 1 result. The site could not save" in preview.accept().text
