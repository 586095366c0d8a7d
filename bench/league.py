"""The benchmark's league, played through the real services."""

from datetime import timedelta
from itertools import cycle
from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from bench.plans import LEGS, Plan
from matches.models import Fixture, Match
from matches.queries import live_matches
from matches.services.starting import call_off_match
from pbbl.accounts.models import User
from pbbl.accounts.services import claim_site_if_new
from pbbl.competition.services.closing import close_season
from pbbl.competition.services.draw import draw_fixtures, space_dates
from pbbl.competition.services.seasons import open_next_season, start_season
from pbbl.leagues import dice
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.leagues.models import League, Member, Season
from pbbl.leagues.services.joining import found_league, join_league
from pbbl.ops.demo.cast import CLUBS
from pbbl.ops.demo.coaching import Manager, look_after_the_roster
from pbbl.ops.demo.playing import log_match, play_match
from pbbl.rules.match.referee import referee
from pbbl.rules.presets import DEFAULT_PRESET, PRESETS
from pbbl.rules.sides import SIDES, Side
from pbbl.teams.colours import KITS
from pbbl.teams.services.creation import create_team

SLUG = "bench"
PLAYS = 6, 12


def build(plan: Plan) -> None:
    with dice.seeded(1) as chance:
        boss, managers = _found(plan.teams)
        entered = {
            each.team.pk: f"Division {n // plan.teams_a_division + 1}" * (plan.divisions > 1)
            for n, each in enumerate(managers)
        }
        season = boss.league.current_season()
        for legs in LEGS:
            draw_fixtures(by=boss, key=uuid4(), season=season, legs=legs, divisions=entered)
            first = timezone.localdate() - timedelta(weeks=plan.rounds - 1)
            space_dates(
                by=boss,
                key=uuid4(),
                competition=season.competitions.get(),
                first=first,
                days=7,
                is_deadline=True,
            )
            start_season(by=boss, key=uuid4(), season=season)
            for number in range(1, plan.rounds + 1):
                _play_round(season, number, managers, chance)
            if legs == 1:
                close_season(by=boss, key=uuid4(), season=season)
                run_ready_jobs()
                for manager in managers:
                    manager.see_to_the_off_season()
                season = open_next_season(by=boss, key=uuid4())


@transaction.atomic
def _found(teams: int) -> tuple[Member, list[Manager]]:
    owner = User.objects.create_user("commissioner")
    claim_site_if_new(user=owner)
    rules = PRESETS[DEFAULT_PRESET].rules
    league = found_league(
        by=owner, key=uuid4(), name="The Benchmark League", slug=SLUG, is_public=True, rules=rules
    )
    boss, managers = league.members.get(), []
    for n, club, (colour, trim) in zip(range(1, teams + 1), cycle(CLUBS), cycle(KITS)):
        coach = join_league(by=User.objects.create_user(f"coach-{n}"), invite=league.invites.get())
        name = f"{club.name} {n}"
        team = create_team(
            by=coach, key=uuid4(), name=name, draft=club.draft(), colour=colour, trim=trim
        )
        managers.append(Manager(club, team, boss))
        managers[-1].move_in(club)
    return boss, managers


@transaction.atomic
def _play_round(season: Season, number: int, managers: list[Manager], chance: Random) -> None:
    fixtures = Fixture.objects.filter(season=season, round=number).order_by("id")
    for fixture in fixtures.select_related("home__coach__league", "away__coach__league"):
        play_match(fixture, chance, plays=chance.randint(*PLAYS))
    for manager in managers:
        manager.spend()


def begin_a_match(league: League, chance: Random, *, to_the_end: bool) -> Match:
    """The next open fixture whose teams are free."""
    fixtures = league.current_season().fixtures.order_by("round", "id")
    fixture = fixtures.filter(status="open", home__in_match=False, away__in_match=False)[0]
    for side in SIDES:
        look_after_the_roster(fixture.team(side))
    return log_match(fixture, chance, plays=chance.randint(*PLAYS), to_the_end=to_the_end)


def passers(match: Match) -> list[tuple[Side, str]]:
    """Those who began the match, and whom nothing has taken off."""
    state = referee(match.snapshot, match.log())
    return [(side, player.id) for side in SIDES for player in state.side(side).available]


def call_off(league: League) -> None:
    boss = league.members.get(is_commissioner=True)
    for match in live_matches(league):
        call_off_match(by=boss, key=uuid4(), match=match, as_commissioner=True)
