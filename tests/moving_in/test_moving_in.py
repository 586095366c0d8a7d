"""A club's rosters, grounds, careers and past, brought in through their pages and taken back."""

from html import unescape
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from matches.models import Competition, Fixture, Stage, Tally
from matches.services.talk import add_comment
from pbbl.club.preparing import prepared
from pbbl.club.services.photos import add_photo
from pbbl.documents.sheets.writing import as_csv, as_xlsx
from pbbl.moving_in.importers import IMPORTERS
from pbbl.teams.models import Player
from tests.support import competitions as c
from tests.support.cast import as_, client_for, ground, numbered
from tests.support.reposting import post_and_confirm

RESULTS = """Season,Competition,Round,Date,Home,Away,Score,Home scorers,Away race,Winner
1,,1,2016-09-14,Orcs,Old Boys,2-1,{scorer} 2,Dwarf,
,,2,,Humans,Old Boys,0-3,,,
,,3,,Orcs,Humans,1-0,Ancient,,
1,Mug,Final,,Orcs,Old Boys,1-1,,,Old Boys
"""
TABLE = "Season;Place;Team;Race;Pts\n2;1st;Greybeards;Elf;16\n2;2nd;Orcs;;-1\n"
CHAMPIONS = "Year\tWinner\tRunner-up\nSeason 3\tHumans\tOrcs\n"


class Mover:
    def __init__(self, cast):
        self.cast = cast
        self.client = client_for(cast.commissioner)

    def preview(self, what, *files):
        uploads = [
            SimpleUploadedFile(f"file {n}.csv", each if isinstance(each, bytes) else each.encode())
            for n, each in enumerate(files)
        ]
        return self.client.post(self.cast.url("move_in", what), {"file": uploads})

    def bring(self, what, *files, **answers):
        url = self.cast.url("move_in", what)
        form = {"read": self.preview(what, *files).context["read"], **answers}
        answered = self.client.post(url, form)
        accepted = self.client.post(url, form | {"accept": answered.context["shown"]})
        assert accepted.status_code == 302, accepted.context["refusal"]
        return self.cast.league.imports.last()

    def take_back(self, record):
        url = self.cast.url("take_back_import", record.pk)
        return unescape(post_and_confirm(self.client, url, follow=True).text)


@pytest.fixture
def mover(cast):
    return Mover(cast)


def a_roster(name, coach=""):
    rows = [list(row) for row in IMPORTERS["rosters"].template]
    rows[0][1] = name
    rows[2][1] = coach
    return rows


def state_of(cast):
    league = cast.league
    players = Player.objects.filter(team__league=league).exclude(status="unsigned")
    return (
        sorted(league.teams.values_list("name", "treasury")),
        sorted(league.members.values_list("name", flat=True)),
        players.count(),
        Tally.objects.count(),
        league.seasons.count(),
        ground(cast.orcs).pieces,
    )


def test_every_template_comes_in_as_it_is_once_and_goes_out_again(cast, mover):
    before = state_of(cast)
    records = []
    for what in IMPORTERS:
        template = mover.client.get(cast.url("move_in", what), {"download": "xlsx"}).content
        records.append(mover.bring(what, template))
        after = state_of(cast)
        assert "All of these are here already" in mover.preview(what, template).text, what
        assert mover.bring(what, template) == records[-1] and state_of(cast) == after
    assert (cast.season.number, cast.findings()) == (4, [])
    assert "named in another import" in mover.take_back(records[0])
    for record in (*records[1:], records[0]):
        assert "It is taken back" in mover.take_back(record)
    assert (state_of(cast), cast.findings()) == (before, [])


@pytest.mark.parametrize("as_one_workbook", [False, True])
def test_many_rosters_go_to_members_and_guests_with_one_approval(cast, mover, as_one_workbook):
    rosters = {
        name: a_roster(name, coach) for name, coach in (("A", "test-orcs"), ("B", "Pat"), ("C", ""))
    }
    files = (
        [as_xlsx({"Notes": [["Ours"]]} | rosters)]
        if as_one_workbook
        else map(as_csv, rosters.values())
    )
    mover.bring("rosters", *files, **{"2-coach": cast.humans.coach_id})
    coaches = dict(cast.league.teams.values_list("name", "coach__name"))
    assert [coaches[name] for name in "ABC"] == ["test-orcs", "Pat", "test-humans"]
    assert cast.league.teams.get(name="B").players.get(number=1).spp == 9


def test_one_bad_roster_is_named_and_holds_the_rest_back(cast, mover):
    page = mover.preview("rosters", as_csv(a_roster("New")), as_csv(a_roster("Orcs")))
    assert "a name that no other team has" in page.text and "Bring in" not in page.text
    assert (
        "file 1: That is a PDF" in mover.preview("rosters", as_csv(a_roster("New")), b"%PDF-1").text
    )


def test_a_ground_is_checked_and_stays_once_it_has_been_played_on(cast, mover):
    assert "needs High Walls" in mover.preview("grounds", "Team,Upgrade\nOrcs,Glass Roof").text
    record = mover.bring("grounds", "Team,Upgrade,Age\norcs,Terracing,2\n,floodlight,")
    assert [(each.upgrade, each.age) for each in ground(cast.orcs).pieces] == [
        ("terracing", 2),
        ("floodlights", 0),
    ]
    assert cast.orcs.treasury == 330_000
    cast.buy(cast.orcs, "terracing")
    assert "changed since" in mover.take_back(record)


def test_a_career_counts_once_with_the_results_that_name_him_and_is_marked(cast, mover):
    star = numbered(cast.orcs, 1)
    mover.bring("careers", f"Team,Player,Played,TD\nOrcs,{star.name},30,20")
    mover.bring("results", RESULTS.format(scorer=star.name))
    cast.match().kick_off().score("home").finish()
    reader = client_for(None)
    page = reader.get(cast.url("player", star.pk))
    assert (page.context["totals"]["Played"], page.context["totals"]["Touchdowns"]) == (31, 21)
    assert "brought in from before" in page.text
    records = reader.get(cast.url("records")).text
    assert "21 touchdowns" in records and "Career partly brought in" in records
    assert numbered(cast.orcs, 1).spp in (3, 8) and cast.findings() == []


def test_past_seasons_have_their_own_numbers_competitions_and_teams(cast, mover):
    cast.start_season()
    results = mover.bring("results", RESULTS.format(scorer="Grug"))
    mover.bring("tables", TABLE)
    mover.bring("champions", CHAMPIONS)
    titles = Competition.objects.filter(ending="import").order_by("season__number", "id")
    assert [(each.title, each.champion.name) for each in titles] == [
        ("League, Season 1", "Orcs"),
        ("Mug, Season 1", "Old Boys"),
        ("Season 2", "Greybeards"),
        ("Season 3", "Humans"),
    ]
    old = cast.league.teams.get(name="Old Boys")
    assert (old.is_retired, old.race_key, cast.season.number) == (True, "dwarf", 4)
    assert cast.league.acts.get(kind="start_season").link == cast.url("season", 4)
    pages = [
        cast.url(name) for name in ("league", "honours", "records", "ratings", "calendar_feed")
    ]
    pages += [
        cast.url(name, n)
        for name in ("season", "season_review", "season_fixtures")
        for n in (1, 2, 3)
    ]
    pages += [cast.url("competition", each.pk) for each in titles]
    pages += [cast.url("team", old.pk), cast.url("workbook"), cast.url("manage_season")]
    assert {mover.client.get(page).status_code for page in pages} == {200}
    table = mover.client.get(cast.url("season", 2)).text
    assert '<td class="number">–</td>' in table and "−1" in table
    undated = old.away_fixtures.get(round=2)
    assert "Its date is not known" in mover.client.get(cast.url("match", undated.pk)).text
    cup = c.add(cast, "Mug", "cup", [cast.orcs, cast.humans])
    assert "Old Boys" in mover.client.get(cast.url("competition", cup.pk)).text
    assert cast.findings() == []
    mover.take_back(results)
    assert sorted(cast.league.seasons.values_list("number", flat=True)) == [2, 3, 4]
    assert not cast.league.teams.filter(name="Old Boys").exists() and cast.findings() == []


def test_a_past_season_cannot_take_the_number_of_one_that_was_played_here(cast, mover):
    cast.send_action(cast.url("moving_in"), "first", number=3)
    cast.start_season()
    cast.close_season()
    assert "Give that a later number first" in mover.preview("champions", CHAMPIONS).text
    mover.bring("tables", TABLE)
    assert mover.client.post(cast.url("reopen_season", 2), follow=True).text.count("stays closed")
    cast.start_season()
    cast.send_action(cast.url("moving_in"), "first", number=4)
    mover.bring("champions", CHAMPIONS)
    assert sorted(cast.league.seasons.values_list("number", flat=True)) == [2, 3, 4, 5]


def test_a_team_with_an_imported_past_retires_and_keeps_it(cast, mover):
    mover.bring("champions", "Season,Champion\n1,Humans")
    mover.bring("careers", f"Team,Player,TD\nOrcs,{numbered(cast.orcs, 1).name},3")
    for team in (cast.orcs, cast.humans):
        mover.client.post(cast.url("retire_team", team.pk))
    assert cast.orcs.is_retired and cast.humans.is_retired


def test_a_result_is_known_by_its_day_and_a_later_import_moves_no_table(cast, mover):
    a_result = "Season,Date,Home,Away,Score,Home scorers\n1,{},Orcs,Humans,1-0,{}"
    mover.bring("results", a_result.format("2016-09-14", ""))
    assert "other details" in mover.preview("results", a_result.format("2016-09-14", "Grug")).text
    cast.set_rules(win_points=7)
    mover.bring("results", a_result.format("2016-12-24", ""))
    assert c.table_of(cast, Stage.objects.get())["Orcs"].points == 6


def test_the_first_division_of_a_file_is_its_highest(cast, mover):
    mover.bring("tables", "Season,Division,Team\n1,Premier,Orcs\n1,Championship,Humans")
    assert Competition.objects.get().champion == cast.orcs


def test_a_near_name_is_asked_about(cast, mover):
    page = mover.preview("champions", "Season,Champion\n1,Humens\n")
    assert "Who is “Humens”?" in page.text and "Bring in" not in page.text


@pytest.mark.parametrize("what", IMPORTERS)
def test_a_spoiled_file_is_never_a_500(mover, what):
    chance = Random(what)
    junk = ["", "-", "0", "-1", "9" * 30, "x" * 300, "2-1", "1e9", "٣", "<b>", "a, b 9", "Final"]
    for _ in range(12):
        rows = [list(row) for row in IMPORTERS[what].template]
        for row in chance.choices([row for row in rows if row], k=2):
            row[chance.randrange(len(row))] = chance.choice(junk)
        page = mover.preview(what, as_csv(rows))
        assert page.status_code in (200, 422)
        if "shown" in page.context:
            form = {"read": page.context["read"], "accept": page.context["shown"]}
            assert mover.client.post(mover.cast.url("move_in", what), form).status_code in (
                302,
                422,
            )
    assert mover.cast.findings() == []


def test_comments_and_photos_on_a_past_match_outlast_a_later_import(cast):
    mover = Mover(cast)
    mover.bring("results", RESULTS.format(scorer="Grug"))
    past = Fixture.objects.filter(season__is_imported=True).order_by("id")
    fixture = past.first()
    coach = cast.orcs.coach
    add_comment(**as_(coach), fixture=fixture, text="I remember this one.")
    picture = BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "WEBP")
    add_photo(**as_(coach), subject=fixture, photo=prepared(picture.getvalue()), caption="Of old")
    mover.bring("champions", "Year\tWinner\tRunner-up\nSeason 1\tOrcs\tHumans\n")
    assert not past.filter(pk=fixture.pk).exists()
    rebuilt = past.get(comments__isnull=False)
    assert (rebuilt.home, rebuilt.away) == (fixture.home, fixture.away)
    page = client_for(None).get(cast.url("match", rebuilt.pk)).text
    assert "I remember this one." in page and "Of old" in page
