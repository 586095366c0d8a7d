"""How `format-1.zip` and `format-1.json` were made. It runs only in a checkout of 90a72eb.

Copy this folder into that checkout, and run it there with an empty `PBBL_DATA_DIR`:

    python manage.py migrate && python manage.py shell -c "import tests.released.make_format_1"
"""

import json
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.test.utils import setup_test_environment

from matches.models import Match
from matches.services import knockout
from pbbl.celery import app
from pbbl.competition.services.closing import close_season, reopen_season
from pbbl.competition.services.draw import draw_fixtures
from pbbl.competition.services.seasons import start_season
from pbbl.leagues import dice
from pbbl.leagues.chores import run_due_chores
from pbbl.leagues.jobs import ready_jobs
from pbbl.ops.backups.writing import back_up
from pbbl.press.models import Subscription, Webhook
from pbbl.press.services.news import write_news
from pbbl.press.services.subscriptions import subscribe
from pbbl.rules.match.events import Booted, FinalWhistle
from pbbl.rules.races import RACES
from pbbl.rules.stadiums.effects import Surveyed
from pbbl.rules.stadiums.upgrades import UPGRADES
from pbbl.rules.teams.effects import Improved, Left, Played, PointsEarned
from pbbl.rules.teams.player import Improvement
from stadiums import grounds
from stadiums.models import ContingentOffer
from stadiums.services.contingent import answer_offer
from stadiums.services.ideas import accept_idea, propose_idea
from tests.competition.test_closing import pay_all
from tests.competition.test_past_results import importing
from tests.matches import test_paper, test_random_matches
from tests.released.outline import outlines
from tests.stadiums.test_shop import grant
from tests.support import chance as at_random
from tests.support import discord
from tests.support.cast import Cast, Game, as_, client_for, roster
from tests.support.values import MOAT, K

HERE = Path(__file__).parent
RANDOM_MATCHES_TRIED = 70


def what_it_uses(game):
    state = game.state
    upgrades = {each.upgrade.key for each in state.venue.ground.usable}
    questions = {prompt.rule for prompt in state.desk.heard.values()}
    events = {to_tag(event.body) for event in game.match.log()}
    return upgrades | questions | events


def to_tag(body):
    return body.__struct_config__.tag


def a_random_match(cast, chance, number, *upgrades):
    cast.set_rules(**at_random.any_settings(chance))
    teams = []
    for name in ("Hosts", "Guests"):
        race = RACES[chance.choice(at_random.ODD_RACES)]
        staff = {"apothecaries": int(race.apothecary), "fan_factor": 5}
        teams.append(cast.add_team(f"{name} {number}", race.key, **staff))
        cast.set_treasury(teams[-1], chance.choice([0, 400]) * K)
    grounds.apply(cast.change(teams[0]), [Surveyed(at_random.any_ground(chance))])
    if upgrades:
        cast.set_rules(stadiums=True)
        cast.set_ground(teams[0], *upgrades)
    game = cast.match(*teams)
    while (state := game.state).phase == "before":
        test_random_matches.answer(game, chance, state.desk.open[0])
    test_random_matches.add_plays(game, chance, 20)
    game.log(at_random.any_ending(chance))
    test_random_matches.answer_all(game, chance)
    return game.finish()


def every_upgrade(chance):
    """Random matches. One is kept if it has an upgrade, a question or an event that is new."""
    cast, used, kept = Cast("grounds"), set(), []
    cast.start_season()
    for number in range(RANDOM_MATCHES_TRIED):
        with transaction.atomic():
            game = a_random_match(cast, chance, number)
            if what_it_uses(game) <= used:
                transaction.set_rollback(True)
                continue
        used |= what_it_uses(game)
        kept.append(game)
    for key in sorted(set(UPGRADES) - used):
        a_random_match(cast, chance, key, key)
    for game in kept[:2]:
        test_random_matches.redraft(cast, game, chance)
        game.correct()
    kept[2].void(cast.commissioner)
    test_random_matches.redraft(cast, kept[3], chance)  # A correction that is not finished.
    the_rarer_questions(cast)


def the_rarer_questions(cast):
    cast.set_rules(kicking=True)
    ghosts, stars = cast.add_team("Ghosts", "undead"), cast.add_team("Stars")
    gone, star = roster(ghosts).players[0], roster(stars).players[0]
    cast.alter(ghosts, Left(gone.id), Played())
    for skill in ("Fan Favourite", "Boot Attack"):
        cast.alter(stars, Improved(star.id, Improvement(skill, is_gift=True)))

    quitters = cast.add_team("Quitters")
    cast.alter(quitters, PointsEarned(roster(quitters).players[0].id, 60))
    cast.match(cast.orcs, quitters).kick_off().log(FinalWhistle("away")).finish()
    game = Game(a_final(cast, ghosts, stars)).answer("journeymen", "1").kick_off()
    game.answer("kick_off", 6).answer("favourites", "0")
    game.log(Booted("home", game.player("home", 2), star.id)).answer("boot", 6)
    game.whistle().answer("shoot_out", "dice").finish()


def a_final(cast, home, away):
    tie = cast.season.ties.create(round=60, slot=0, stage="Final", neutral=False)
    knockout.seat(tie, home.pk, 1, on_top=True)
    knockout.seat(tie, away.pk, 2, on_top=False)
    return cast.season.fixtures.get(kind="playoff")


def a_half_done_close():
    cast = Cast("cup")
    teams = [cast.orcs, cast.humans, cast.add_team("Elves", "elf"), cast.add_team("Rats", "skaven")]
    for team in teams:
        cast.set_ground(team, "terracing", "floodlights")
    divisions = {team.pk: "North" if n < 2 else "South" for n, team in enumerate(teams)}
    draw_fixtures(**as_(cast.commissioner), season=cast.season, legs=2, divisions=divisions)
    start_season(**as_(cast.commissioner), season=cast.season)
    importing(cast).accept()
    for fixture in cast.season.fixtures.filter(status="open"):
        Game(fixture).kick_off().score("home").hurt("away", 5, "badly_hurt").finish()
    cast.errand(cast.url("playoffs", 1), "draw", size=4, neutral_final="on")
    while fixture := cast.season.fixtures.filter(kind="playoff", status="open").first():
        cast.win(fixture, fixture.away)
    assert cast.season.ties.count() == 3
    close_season(**as_(cast.commissioner), season=cast.season)
    for job in ready_jobs()[:2]:
        app.tasks[job.task].run(job.pk)


def an_off_season():
    """Closed, reopened and closed again, with rolls unmade, a bill paid and an offer taken."""
    cast = Cast("winter")
    cast.buy(cast.orcs, "terracing", "floodlights")
    cast.buy(cast.humans, "trees")
    cast.match().kick_off().hurt("home", 5, "dead").finish()
    cast.close_season()
    pay_all(cast.orcs)
    cast.start_season()
    cast.set_rules(upkeep_dice="coaches", reroll_upkeep=True)
    cast.match().kick_off().hurt("away", 5, "dead").finish()
    grant(cast, cast.orcs, "stumps", 5 * K)
    cast.close_season()
    reopen_season(**as_(cast.commissioner), season=cast.season)
    cast.close_season()
    pay_all(cast.orcs)
    offer = ContingentOffer.objects.get(season=cast.season, upgrade="graveyard")
    answer_offer(**as_(offer.team.coach), offer=offer, accept=True)


def a_match_night():
    """Gives the forms that are sent again, or for the first time, after the upgrade."""
    cast = Cast("night")
    idea = propose_idea(**as_(cast.orcs.coach), team=cast.orcs, proposal=MOAT)
    priced = MOAT.but(price=40 * K)
    accept_idea(**as_(cast.commissioner), idea=idea, upgrade=priced, reduction=25, note="")
    cast.buy(cast.orcs, f"idea-{idea.pk}", "not-so-grandstand")
    on_paper = cast.fixture()
    assert test_paper.send(cast, on_paper, home__score=1, home__touchdown="7").status_code == 302
    Game(on_paper).finish()

    settings.HAS_MAIL = True
    reds, blues = cast.add_team("Reds"), cast.add_team("Blues")
    Subscription.objects.create(member=blues.coach, mailed=["result"], email="blues@example.org")
    subscribe(**as_(reds.coach), shown=[], mailed=[], email="reds@example.org")
    unanswered = cast.match(reds, blues).kick_off().score("home").whistle().answer_the_rest()
    unanswered.confirm(reds.coach)
    Webhook.objects.create(
        league=cast.league, discord_id="1" * 18, token=discord.TOKEN, origin="http://127.0.0.1"
    )
    write_news(**as_(cast.commissioner), title="Match night", text="Bring dice.")

    game = cast.match().kick_off()
    play = cast.url("log_play", game.fixture.pk, game.match.pk)
    scorer = {"kind": "touchdown", "player": f"home:{game.player('home', 1)}"}
    forms = {
        "guest": form(cast.commissioner, cast.url("members"), name="A guest"),
        "delivered": form(game.coach, play, seen=game.sequence, **scorer),
    }
    for each in forms.values():
        member = cast.league.members.get(pk=each["member"])
        assert client_for(member).post(each["url"], each["data"]).status_code == 302
    victim = f"away:{game.player('away', 3)}"
    client_for(game.coach).post(play, {"kind": "casualty", "subject": victim, "cause": "crowd"})
    injury = next(prompt for prompt in game.state.due if prompt.rule == "injury")
    answer = cast.url("answer_prompt", game.fixture.pk, game.match.pk)
    forms["waiting answer"] = form(game.coach, answer, prompt=injury.key, total=61)
    forms["waiting play"] = form(game.coach, play, seen=game.sequence, seconds_late=90, **scorer)
    return {"live_match": game.match.pk, "forms": forms}


def form(member, url, **data):
    return {"member": member.pk, "url": url, "data": data | {"token": uuid4().hex}}


def main():
    setup_test_environment()
    with dice.seeded(1) as chance:
        every_upgrade(chance)
        an_off_season()
        a_half_done_close()
        run_due_chores()
        expected = a_match_night()
    expected["matches"] = outlines()
    assert Match.objects.filter(status="live").count() == 2
    back_up(HERE / "format-1.zip")
    (HERE / "format-1.json").write_text(json.dumps(expected, sort_keys=True) + "\n")


main()
