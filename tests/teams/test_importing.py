import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pbbl.leagues.models import Act
from pbbl.rules.stadiums.upgrades.graveyard import zombie_of
from pbbl.rules.teams.effects import Improved, Injured, PointsEarned, Renamed, Signed
from pbbl.rules.teams.injuries import injury_for
from pbbl.rules.teams.player import Improvement
from pbbl.teams.models import Team
from tests.support.cast import Cast, client_for, numbered, roster
from tests.support.reposting import post_and_confirm
from tests.support.roster_files import NAME, OBBLM, as_text, sample


class Import:
    """The preview's form, sent back as a browser would."""

    def __init__(self, url, member, data):
        self.url, self.client = url, client_for(member)
        data = data if isinstance(data, bytes) else data.encode()
        self.page = self.client.post(url, {"file": SimpleUploadedFile("file", data)})

    def send(self, **changes):
        shown = self.page.context
        form = {each.key: each.answer or each.suggestion for each in shown["questions"].asked}
        hidden = {key: shown[key] for key in ("read", "remarks") if key in shown}
        self.page = self.client.post(self.url, form | hidden | changes)
        return self

    def question(self, key):
        return self.page.context["questions"].by_key[key]

    def accept(self, **changes):
        return self.send(accept=self.page.context["shown"], **changes).page


def importing(cast, member, data=None):
    return Import(cast.url("import_team"), member, data or as_text())


def test_an_experienced_team_waits_for_approval_and_its_balance_counts_once(cast):
    coach = cast.add_member("new")
    acts = Act.objects.count()
    preview = importing(cast, coach, as_text() + "Team value,900k\n")
    assert "880k" in preview.page.text and "900k" in preview.page.text
    assert (Act.objects.count(), cast.league.team_imports.count()) == (acts, 0)

    waiting = preview.accept().url
    assert (
        not coach.teams.exists()
        and waiting in client_for(cast.commissioner).get(cast.url("inbox")).text
    )
    assert client_for(coach).post(waiting, {"admit": ""}).status_code == 403
    for _ in range(2):
        client_for(cast.commissioner).post(waiting, {"admit": ""})
    team = coach.teams.get()
    assert (team.name, team.treasury, team.roster_value, team.has_played) == (
        NAME,
        50_000,
        880_000,
        True,
    )

    game = cast.match(team).kick_off().score("home").finish()
    earned = game.fixture.result.appearances.get(player__number=1, player__team=team).spp
    assert earned >= 3 and numbered(team, 1).spp == 17 + earned
    assert (numbered(team, 2).av, numbered(team, 2).misses_next_game) == (8, False)
    assert cast.findings() == []


def test_the_same_file_twice_makes_no_duplicate_even_under_another_name(cast):
    importing(cast, cast.commissioner).accept()
    again = importing(cast, cast.commissioner, as_text(delimiter=";")).accept(name="Others")
    assert "brought in already" in again.text and Team.objects.count() == 3


def test_a_refused_team_can_be_sent_again(cast):
    waiting = importing(cast, cast.orcs.coach).accept().url
    post_and_confirm(client_for(cast.commissioner), waiting, {"reason": "Too strong."})
    assert "Too strong." in cast.orcs.coach.notifications.get().text
    assert importing(cast, cast.orcs.coach).accept().status_code == 302


def test_what_is_missing_or_unknown_is_asked_and_a_changed_team_is_shown_first(cast):
    file = (
        as_text().replace("Race,Khemri", "").replace("Re-rolls,3", "").replace("Guard,", "Gaurd,")
    )
    preview = importing(cast, cast.commissioner, file)
    assert "It names no race" in preview.page.text and "Bring it in" not in preview.page.text
    assert "no skill called “Gaurd”" in preview.send().page.text
    assert "not a whole number" in preview.send(rerolls="some").page.text
    assert 'value="some"' in preview.page.text
    preview.send(rerolls="3")
    assert "Your answers changed the team" in preview.accept(kicker="Row 11").text
    team = Team.objects.get(pk=preview.accept().url.split("/")[-2])
    assert numbered(team, 3).is_kicker and "Guard" in numbered(team, 2).as_value().skills
    assert team.roster_value == 900_000


def test_the_preview_names_what_breaks_the_rules(cast):
    file = as_text().replace("Skeleton", "Blitz-Ra", 2).replace("Side Step", "Claw, Pro")
    page = importing(cast, cast.orcs.coach, file).page.text
    for words in ("Blitz-Ra: 2 at most", "Claws, which a Blitz-Ra cannot", "beyond his 17 SPP"):
        assert words in page


def test_a_refused_paste_is_still_in_its_box(cast):
    page = client_for(cast.orcs.coach).post(
        cast.url("import_team"), {"pasted": "Name\tAge\nBob\t3"}
    )
    assert page.status_code == 422 and "Name\tAge\nBob\t3" in page.text


def exported(cast, team, kind):
    return client_for(None).get(cast.url("team", team.pk), {"download": kind}).content


def test_a_new_team_needs_no_approval(cast):
    other = Cast("other")
    importing(other, other.orcs.coach, exported(cast, cast.humans, "csv")).accept(name="Reds")
    team = other.league.teams.get(name="Reds")
    assert (team.treasury, team.has_played) == (cast.humans.treasury, False)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_roster_comes_back_in_unchanged(cast, kind):
    team = cast.add_team(NAME, "human", kicker=True, apothecaries=1)
    first, second, third = roster(team).squad[:3]
    cast.alter(
        team,
        Renamed(first.id, "D'Örk", first.number),
        Renamed(second.id, '=1+1, "Boom"', second.number),
        Renamed(third.id, "'-Treasury", third.number),
        PointsEarned(first.id, 20),
        Improved(first.id, Improvement("Dodge", on_doubles=True)),
        Improved(first.id, Improvement(stat="ma")),
        Improved(second.id, Improvement("Pro", is_gift=True)),
        Injured(first.id, injury_for(53)),
        Injured(third.id, injury_for(51)),
        Signed(zombie_of(third.after(injury_for(55)), id="z", number=16)),
    )
    cast.set_treasury(team, 7_000)
    other = Cast("other")
    importing(other, other.commissioner, exported(cast, team, kind)).accept()
    back, team = other.league.teams.get(name=NAME), cast.team(NAME)

    def without_ids(team):
        return roster(team).but(players=[p.but(id="") for p in roster(team).squad], has_played=True)

    assert (without_ids(back), back.treasury) == (without_ids(team), 7_000)
    assert any(player.is_kicker for player in roster(back).squad)


def first_player(preview):
    return preview.page.context["roster"].squad[0]


def test_what_is_read_from_the_stats_can_be_corrected(cast):
    preview = importing(cast, cast.commissioner, sample("starting-stats.csv"))
    al = first_player(preview)
    assert (al.ma, al.value, al.improvements_due) == (5, 50_000, 1)
    preview.send(**{"ma-row4": "stats"}).accept(name="Reds")
    al = numbered(Team.objects.get(name="Reds"), 1).as_value()
    assert (al.ma, al.value, al.improvements_due) == (6, 80_000, 0)


def test_an_injury_that_only_the_stats_show_can_be_declined(cast):
    preview = importing(cast, cast.commissioner, OBBLM.replace("<ma>7", "<ma>6"))
    assert [str(each) for each in first_player(preview).injuries] == ["−1 MA"]
    blitzer = first_player(preview.send(**{"ma-player1": "listed"}))
    assert (blitzer.ma, blitzer.injuries) == (7, ())


def test_a_stat_that_cannot_be_is_asked_about(cast):
    preview = importing(cast, cast.commissioner, OBBLM.replace("<ma>7", "<ma>12"))
    assert "no Blitz-Ra can have MA 12" in preview.page.text
    assert "Bring it in" not in preview.page.text
    assert "Bring it in" in preview.send(**{"ma-player1": "listed"}).page.text


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_lineman_who_learned_kick_comes_back_as_a_lineman(cast, kind):
    team = cast.add_team(NAME, "human")
    al = next(each for each in roster(team).squad if each.position.name == "Lineman")
    cast.alter(team, PointsEarned(al.id, 6), Improved(al.id, Improvement("Kick")))
    other = Cast("other")
    preview = importing(other, other.commissioner, exported(cast, team, kind))
    assert preview.question("kicker").answer == ""
    preview.accept()
    back = numbered(other.league.teams.get(name=NAME), al.number).as_value()
    assert (back.is_kicker, back.skills, back.improvements_due) == (False, ("Kick",), 0)


def test_the_lineman_with_kick_is_suggested_as_the_kicker(cast):
    file = "Race,Human\nName,Position,Skills,SPP\nAl,Lineman,Kick,6\nBo,Thrower,Kick,6\nCy,Lineman"
    preview = importing(cast, cast.commissioner, file)
    al = first_player(preview)
    assert (al.is_kicker, al.skills, al.value, al.improvements_due) == (True, ("Kick",), 70_000, 1)
    al = first_player(preview.send(kicker=""))
    assert (al.is_kicker, al.skills, al.improvements_due) == (False, ("Kick",), 0)


def test_skills_with_no_comma_are_split_and_can_be_split_otherwise(cast):
    file = "Race,Human\nPosition,Skills\nLineman,Pass Block Guard\nLineman,Block Guard"
    preview = importing(cast, cast.commissioner, file)
    found = [each.skills for each in preview.page.context["roster"].squad]
    assert found == [("Pass Block", "Guard"), ("Block", "Guard")]
    preview.send(**{"skill-passblockguard": "Pass, Block, Guard"})
    assert first_player(preview).skills == ("Pass", "Block", "Guard")


def test_a_guessed_column_a_journeyman_and_thousands_can_each_be_corrected(cast):
    file = "Race,Human\nGold,50\nPosition,Skills,Wish list\nLineman,Block,Guard\nLineman,Loner,Pro"
    preview = importing(cast, cast.commissioner, file)
    shown = preview.page.context
    assert [each.skills for each in shown["roster"].squad] == [("Block", "Guard")]
    assert shown["treasury"] == 50_000
    answers = {"column-0": "leave-out", "loner-row5": "hired", "treasury": "50 gp"}
    shown = preview.send(**answers).page.context
    assert [each.skills for each in shown["roster"].squad] == [("Block",), ()]
    assert shown["treasury"] == 50


def test_the_preview_speaks_of_the_file_even_before_the_race_is_known(cast):
    file = "Name,Position,Age\nŁukasz,Lineman,30".encode("cp1250")
    preview = importing(cast, cast.commissioner, file)
    for page in (preview.page, preview.send().page):
        assert "not Unicode" in page.text and "Not read: Age." in page.text
