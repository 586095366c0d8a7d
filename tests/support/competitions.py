"""Short ways to set competitions up, and to get through their matches."""

from matches.models import Fixture, Result, Stage
from matches.queries import involving
from matches.services.knockout import advance
from pbbl.competition.services import competitions, draw
from pbbl.competition.services.challenges import accept_challenge, challenge
from pbbl.competition.standings import standings_of
from pbbl.leagues.acts import once_per_key
from pbbl.rules.season.limits import Limits
from pbbl.rules.season.table import outcome_of
from tests.support.cast import as_


def boss(cast):
    return as_(cast.commissioner)


def field_of(cast, size):
    """The Orcs, the Humans, and Team 3 and so on."""
    return [cast.orcs, cast.humans, *(cast.add_team(f"Team {n}") for n in range(3, size + 1))]


def add(cast, name, shape, teams=(), *, release=True, **plan):
    """Adds a competition, changes the plan of its first stage, draws that and releases it."""
    made = competitions.add_competition(**boss(cast), season=cast.season, name=name, shape=shape)
    first = made.stages.first()
    if plan:
        replan(cast, first, **plan)
    if teams:
        draw_it(cast, first, teams, release=release)
    made.refresh_from_db()
    return made


def replan(cast, stage, **changes):
    stage = Stage.objects.get(pk=stage.pk)
    kept = ("name", "kind", "source", "ends_by_itself")
    own = {name: changes.pop(name, getattr(stage, name)) for name in kept}
    competitions.plan_stage(**boss(cast), stage=stage, plan=stage.plan.but(**changes), **own)
    return Stage.objects.get(pk=stage.pk)


def then(cast, competition, kind, **plan):
    stage = competitions.add_stage(**boss(cast), competition=competition, name="Next", kind=kind)
    return replan(cast, stage, **plan)


def draw_it(cast, stage, teams=None, *, release=True, **options):
    divisions = None if teams is None else {team.pk: "" for team in teams}
    draw.draw_stage(**boss(cast), stage=stage, divisions=divisions, **options)
    if release and cast.season.status == "running":
        draw.release_stage(**boss(cast), stage=stage)
    return Stage.objects.get(pk=stage.pk)


def set_terms(cast, competition, stage=None, deadline=None, **terms):
    competitions.set_terms(
        **boss(cast), competition=competition, stage=stage, terms=terms, deadline=deadline
    )


def set_limits(cast, competition, **limits):
    competitions.set_limits(**boss(cast), competition=competition, limits=Limits(**limits))


@once_per_key("a_test_result")
def _store_a_result(act, *, fixture, score, casualties):
    fixture = Fixture.objects.get(pk=fixture.pk, status="open")
    result = Result.objects.create(
        fixture=fixture, is_imported=True, home_score=score[0], away_score=score[1]
    )
    teams = (fixture.home, fixture.away)
    for side, team in enumerate(teams):
        result.team_results.create(
            team=team,
            opponent=teams[1 - side],
            coach=team.coach,
            outcome=outcome_of(score[side], score[1 - side]),
            scored=score[side],
            conceded=score[1 - side],
            casualties=casualties[side],
        )
    advance(fixture, None if score[0] == score[1] else teams[score[1] > score[0]].pk)
    Fixture.objects.filter(pk=fixture.pk).update(status="played")


def decide(cast, fixture, winner=None, *, casualties=(0, 0)):
    """Gives a fixture a bare score, which is much quicker than playing it. No winner is a draw."""
    score = (int(winner == fixture.home), int(winner == fixture.away))
    _store_a_result(**boss(cast), fixture=fixture, score=score, casualties=casualties)


def to_play(stage):
    return (
        stage.fixtures.filter(status="open").select_related("home", "away").order_by("round", "id")
    )


def play_out(cast, stage):
    """The older team wins each match."""
    while fixture := to_play(stage).first():
        decide(cast, fixture, min(fixture.home, fixture.away, key=lambda team: team.pk))


def between(stage, one, other):
    return stage.fixtures.filter(involving(one), involving(other)).order_by("round", "id")


def arrange(stage, one, other):
    offer = challenge(**as_(one.coach), challenger=one, opponent=other, at_home=True, stage=stage)
    return accept_challenge(**as_(other.coach), offer=offer)


def table_of(cast, stage):
    stage = Stage.objects.get(pk=stage.pk)
    return {team.name: row for row, team in standings_of(stage, cast.league.rules)}


def champion(competition):
    competition.refresh_from_db()
    return competition.champion
