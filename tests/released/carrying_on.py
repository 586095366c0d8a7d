"""What happens to the stored site after its upgrade. This runs in a process of that site."""

import json
from pathlib import Path

from django.conf import settings
from django.core import mail
from django.test.utils import setup_test_environment
from django.utils import timezone
from django.utils.html import escape, strip_tags

from matches.models import Appearance, Competition, Fixture, Match
from pbbl.celery import app
from pbbl.competition.services.closing import close_season, reopen_season
from pbbl.house_rules.services.changing import import_pack
from pbbl.leagues import periodic
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.leagues.models import Job, League, Member, PeriodicTask, Season
from pbbl.rules.house.packs.reading import founded_from
from pbbl.rules.house.packs.writing import pack_of
from pbbl.teams.models import Team
from tests.released.outline import outlines
from tests.support.cast import Game, as_, client_for
from tests.support.discord import mock_discord
from tests.support.own_rules import PIE_STALL

EXPECTED = json.loads(Path(__file__).with_name("format-1.json").read_text())


def commissioner_of(league):
    return league.members.get(is_commissioner=True)


def every_log_comes_to_the_same():
    found = outlines()
    assert found.keys() == EXPECTED["matches"].keys()
    for match, outline in EXPECTED["matches"].items():
        for part, expected in outline.items():
            assert found[match][part] == expected, (match, part, found[match][part], expected)


def it_holds_what_it_should():
    matches = Match.objects.exclude(status="live")
    used = {piece.upgrade for match in matches for piece in match.snapshot.home.ground.pieces}
    assert len(used) == 29, "Every upgrade of that release, and an invented one."
    assert matches.filter(status="void").exists()
    assert matches.filter(status="settled", revisions__number=2).exists()
    deaths = Appearance.objects.filter(died=True)
    assert deaths and all("Dead" in each.injury for each in deaths)
    assert Fixture.objects.filter(result__is_imported=True).exists()
    assert Fixture.objects.filter(stage__kind="knock_out", status="played").exists()


def every_page_of_a_match_or_team_opens():
    for league in League.objects.all():
        boss = client_for(commissioner_of(league))
        pages = [league.url(name) for name in ("league", "table", "log", "inbox", "workbook")]
        for fixture in Fixture.objects.filter(season__league=league).exclude(status="open"):
            pages.append(league.url("match", fixture.pk))
        for team in league.teams.order_by("-id")[:4]:
            pages += [league.url(name, team.pk) for name in ("team", "ground", "bills", "ledger")]
        for page in pages:
            assert boss.get(page).status_code == 200, page


def a_season_is_one_competition_with_its_table_and_its_bracket():
    with_play_offs = Competition.objects.filter(stages__kind="knock_out")
    assert with_play_offs and Competition.objects.count() == Season.objects.count()
    for competition in with_play_offs:
        league = competition.season.league
        table, play_offs = competition.stages.all()
        final = play_offs.ties.order_by("round").last()
        assert (table.status, competition.champion) == ("ended", final.winner)
        boss = client_for(commissioner_of(league))
        page = boss.get(league.url("season", competition.season.number)).text
        assert all(escape(entry.team.name) in page for entry in table.entries.all())
        assert "Final" in page and "ompetition" not in strip_tags(page)


def its_jobs_finish():
    waiting = set(Job.objects.filter(status="waiting").values_list("task", flat=True))
    assert len(waiting) == 7, waiting
    Job.objects.filter(status="waiting").update(leased_until=timezone.now())
    settings.HAS_MAIL = True
    with mock_discord() as discord:
        settings.DISCORD_ORIGIN = discord.origin
        run_ready_jobs()
    assert not Job.objects.exclude(status="done").exists()
    assert discord.requests[0][1]["embeds"][0]["title"] == "Match night"
    assert {"blues@example.org", "reds@example.org"} == {each.to[0] for each in mail.outbox}
    cup = League.objects.get(slug="cup").current_season()
    assert (cup.status, cup.bills.count()) == ("closed", 4)
    assert Match.objects.filter(status="live").count() == 1

    assert "pbbl.leagues.tasks.sweep" in app.tasks, "Beat may have queued it."
    stored = set(PeriodicTask.objects.values_list("name", flat=True))
    assert len(stored) == 3 and stored <= set(periodic._TASKS)


def forms_from_before_count_once_and_the_match_ends():
    match = Match.objects.get(pk=EXPECTED["live_match"])
    for name in ("guest", "delivered", "waiting answer", "waiting play"):
        form = EXPECTED["forms"][name]
        sender = client_for(Member.objects.get(pk=form["member"]))
        assert sender.post(form["url"], form["data"]).status_code == 302, name
    assert Member.objects.filter(name="A guest").count() == 1
    game = Game(match.fixture)
    assert game.match == match and "injury" not in game.due
    result = game.finish().fixture.result
    assert (result.home_score, result.away_score) == (2, 0)
    assert Team.objects.get(pk=match.fixture.away_id).players.get(number=3).status == "dead"


def its_closed_season_reopens():
    league = League.objects.get(slug="winter")
    boss, season = commissioner_of(league), league.current_season()
    first = sorted(season.bills.values_list("team", "subject", "amount"))
    gold = league.teams.get(name="Orcs").treasury
    reopen_season(**as_(boss), season=season)
    assert league.teams.get(name="Orcs").treasury == gold + 14_000
    close_season(**as_(boss), season=season, unplayed="cancel")
    run_ready_jobs()
    assert sorted(season.bills.values_list("team", "subject", "amount")) == first


def its_rules_go_into_a_pack_and_take_a_new_one():
    for league in League.objects.all():
        text = pack_of(league.rules, league.name)
        assert pack_of(founded_from(text), league.name) == text
        import_pack(**as_(commissioner_of(league)), text=PIE_STALL)
        assert "pie-stall" in League.objects.get(pk=league.pk).rules.catalogue


def carry_on():
    setup_test_environment()
    every_log_comes_to_the_same()
    it_holds_what_it_should()
    every_page_of_a_match_or_team_opens()
    a_season_is_one_competition_with_its_table_and_its_bracket()
    its_jobs_finish()
    its_closed_season_reopens()
    forms_from_before_count_once_and_the_match_ends()
    its_rules_go_into_a_pack_and_take_a_new_one()
