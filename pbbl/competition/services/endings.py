"""Ending a competition, naming its champions, and taking that back."""

from functools import cache

from django.db.models import Exists, OuterRef, Q, QuerySet

from matches.models import Competition, Fixture, Stage
from matches.queries import UNFINISHED
from pbbl.competition.services import pairing, seats, stages
from pbbl.competition.services.prizes import move_the_prizes
from pbbl.competition.services.rulings import RUNNING, competition_for_ruling
from pbbl.competition.standings import places_in
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import after_each_act, once_per_key
from pbbl.leagues.models import Act, Season
from pbbl.press.posts import announce, withdraw
from pbbl.rules.house.holders import holder_of
from pbbl.rules.season.places import first_and_second
from pbbl.rules.values import to_json

Ending = Competition.Ending
_THE_END = "the end"  # As `Fixture.swept_by`.


@cache  # Every act asks, and building the query takes longer than running it.
def _in_doubt() -> QuerySet[Competition]:
    unplayed = Fixture.objects.filter(UNFINISHED, stage__competition=OuterRef("pk"))
    waiting = Stage.objects.filter(competition=OuterRef("pk")).exclude(status__in=Stage.RELEASED)
    may_be_over = Q(~Exists(unplayed), ~Exists(waiting), ending="", is_released=True)
    has_a_match_again = Q(Exists(unplayed), ending=Ending.BY_ITSELF)
    has_a_walkover = Q(Exists(seats.ties_of_leavers().filter(stage__competition=OuterRef("pk"))))
    return Competition.objects.filter(
        may_be_over | has_a_match_again | has_a_walkover | Q(prizes_are_due=True)
    )


@after_each_act
def keep_up_with_the_results(act: Act) -> None:
    """Ends a competition whose last match is decided, and reopens one that has a match again."""
    for competition in _in_doubt().filter(season__league=act.league_id):
        seats.forfeit_for_leavers(act, competition)
        last = competition.stages.last()
        if last and competition.ending in ("", Ending.BY_ITSELF):
            if not competition.ending and is_over(last):
                end(act, competition, Ending.BY_ITSELF)
            elif competition.ending and not is_over(last):
                reopen(competition)
        if competition.prizes_are_due:
            if not competition.ending:
                announce_champions(competition)
            move_the_prizes(act, competition)


def is_over(stage: Stage) -> bool:
    """Whether the stage has come to its end with nobody having to say so."""
    if stage.kind == "knock_out":
        return stage.is_released and not stage.ties.filter(winner=None).exists()
    if stage.kind == "open" or not (stage.ends_by_itself and stage.is_released):
        return False
    if stage.fixtures.filter(UNFINISHED).exists():
        return False
    is_swiss = stage.kind == "swiss"
    return not is_swiss or pairing.rounds_paired(stage) >= pairing.rounds_planned(stage)


def end(act: Act, competition: Competition, how: Competition.Ending) -> None:
    rules = act.league.rules
    for stage in competition.stages.filter(status=Stage.Status.RUNNING):
        stages.freeze(stage, rules)
    holder = holder_of(rules, "competition", competition.key)
    competition.final_rules = to_json(holder.at("end") if holder else [])
    competition.ending = how
    competition.ended_by = act
    decide_the_title(act, competition)


def decide_the_title(act: Act, competition: Competition) -> None:
    """Names the champions of a competition that has ended, or names them again."""
    champion, runner_up = first_and_second(places_in(competition, act.league.rules))
    competition.champion_id = champion
    competition.runner_up_id = runner_up
    competition.prizes_are_due |= bool(competition.final_rules)
    competition.save()
    is_closing = Season.objects.filter(pk=competition.season_id, status=Season.Status.CLOSING)
    if not is_closing.exists():  # Or else they are announced by the close's last job.
        announce_champions(competition)


def reopen(competition: Competition) -> None:
    """Undoes `end`. The step after the act ends it again, or withdraws its title and prizes."""
    competition.ending = ""
    competition.champion = None
    competition.runner_up = None
    competition.prizes_are_due = True
    competition.save()
    for stage in competition.stages.all():
        stages.thaw(stage)
    swept = Fixture.objects.filter(stage__competition=competition, swept_by=_THE_END)
    swept.update(status=Fixture.Status.OPEN, swept_by="")


def announce_champions(competition: Competition) -> None:
    """Posts who has won it, or withdraws that post if nobody has."""
    season = competition.season
    subject = f"champions-{season.pk}-{competition.key}".rstrip("-")
    if team := competition.champion:
        announce(
            season.league,
            subject=subject,
            title=f"{team} are the champions of {competition.title}",
            text=f"The {team.race.name} side take the title.",
            link=competition.address,
        )
    else:
        withdraw(season.league_id, subject)


@once_per_key("end_competition")
def end_competition(act: Act, *, competition: Competition, cancel_unplayed: bool = False) -> None:
    competition = competition_for_ruling(act, competition, RUNNING)
    if competition.ending or not competition.is_released:
        raise Refused(f"{competition.title} is not under way.")
    if draft := competition.stages.filter(status=Stage.Status.DRAFT).first():
        raise Refused(f"{draft} is drawn. Release it or scrap it first.")
    its_fixtures = Fixture.objects.filter(stage__competition=competition)
    stages.end_open_fixtures(its_fixtures, cancel_unplayed, _THE_END)
    end(act, competition, Ending.BY_A_RULING)
    winner = competition.champion or "Nobody"
    act.describe(f"Ended {competition.title}. {winner} won it.", competition.address)


@once_per_key("reopen_competition")
def reopen_competition(act: Act, *, competition: Competition) -> None:
    competition = competition_for_ruling(act, competition, RUNNING)
    if competition.ending != Ending.BY_A_RULING:
        raise Refused("Only one that a commissioner ended can be reopened here.")
    for stage in competition.stages.all():
        if later := stage.drawn_from_it().exclude(competition=competition).first():
            raise Refused(f"{later.full_name} is drawn from it. Scrap that first.")
    reopen(competition)
    act.describe(f"Reopened {competition.title}.", competition.address)
