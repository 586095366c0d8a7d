"""Correcting or voiding a match. It lives here because its competition follows it."""

from collections.abc import Mapping
from dataclasses import replace

from matches.models import Competition, Match, Stage
from matches.services import revising
from matches.services.correcting import require_effects
from matches.services.permissions import fresh_fixture, fresh_teams
from matches.services.telling import tell_the_coaches
from pbbl.competition.contingents import offer_differences
from pbbl.competition.services import endings, prizes, stages
from pbbl.competition.standings import Corrected, finishers, places_in
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, notify
from pbbl.rules.match.corrections import Clash, Remedy
from pbbl.rules.season.places import first_and_second
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side
from pbbl.teams.models import Team

_REDRAW = "redraw"


def plan_for(
    match: Match, teams: Mapping[Side, Team], rules: Rules, *, voiding: bool
) -> revising.Plan:
    plan = revising.plan(match, teams, rules, voiding=voiding)
    stage = match.fixture.stage
    if stage is None or plan.old.is_replayed:  # One that is replayed has no result.
        return plan
    corrected = Corrected(
        match.fixture, plan.new, moves_its_tie=not stage.has_a_table and not plan.bracket_stands
    )
    later = list(stage.drawn_from_it())
    has_a_leaver = stage.entries.filter(team__in=teams.values(), has_left=True).exists()
    is_closed_off = later or stage.competition.ending == Competition.Ending.BY_A_RULING
    fed = (each for each in later if each.source_id == stage.pk)
    clashes = (_clash_with_the_draw(stage, each, rules, corrected) for each in fed)
    return replace(
        plan,
        can_be_replayed=not is_closed_off and not (has_a_leaver and stage.has_a_table),
        wider_changes=tuple(_changes_to_the_end(plan, stage.competition, rules, corrected)),
        wider_clashes=tuple(filter(None, clashes)),
    )


def _clash_with_the_draw(
    stage: Stage, later: Stage, rules: Rules, corrected: Corrected
) -> Clash | None:
    was, now = (
        stages.taken_from(finishers(stage, rules, each), later) for each in (None, corrected)
    )
    if not later.plan.carries_points:
        was, now = ([each.but(points=0) for each in taken] for taken in (was, now))
    if was == now:
        return None
    remedies = {"stands": Remedy("Its draw stands")}
    is_running = stage.competition.season.status == Season.Status.RUNNING
    if is_running and not (later.status == Stage.Status.ENDED or stages.has_started(later)):
        remedies[_REDRAW] = Remedy("Draw it again, by the corrected order")
    return Clash(f"stage-{later.pk}", f"{later.full_name} was drawn from the old order.", remedies)


def _changes_to_the_end(
    plan: revising.Plan, competition: Competition, rules: Rules, corrected: Corrected
) -> list[str]:
    if not competition.ending:
        return []
    league = competition.season.league
    champion, _ = first_and_second(places_in(competition, rules, corrected))
    found = []
    if champion != competition.champion_id:
        winner = league.teams.get(pk=champion) if champion else "nobody"
        found.append(f"The title goes to {winner}, not {competition.champion or 'nobody'}.")
    if competition.final_rules:
        gains = {
            team.pk: sum(item.amount for item in plan.reviews[side].gold)
            for side, team in plan.teams.items()
        }
        found += prizes.how_the_prizes_would_move(league, competition, corrected, gains)
    return found


@once_per_key("correct_match")
def correct_match(
    act: Act, *, match: Match, voiding: bool, shown: str, rulings: Mapping[str, str], reason: str
) -> None:
    """Carries out the plan whose fingerprint was `shown`, with a ruling on each clash."""
    require_commissioner(act, match.fixture.season.league_id)
    fixture = fresh_fixture(match.fixture)
    match = require_effects(fresh(match))
    match.fixture = fixture
    act.on_own_team = bool(fixture.sides_of(act.by))
    plan = plan_for(match, fresh_teams(fixture), act.league.rules, voiding=voiding)
    if plan.obstacle:
        raise Refused(plan.obstacle)
    if shown != plan.fingerprint:
        raise Refused("Something has changed since you looked. Check what it does now.")
    ruled = ""
    for clash in plan.clashes:
        if rulings.get(clash.key) not in clash.remedies:
            raise Refused(f"Rule on this first. {clash.text}")
        ruled += f" {clash.text} {clash.remedies[rulings[clash.key]].label}."
    season = fixture.season
    known = offer_differences(season, act.league)
    revising.carry_out(act, plan, rulings, reason)

    if fixture.stage:
        _follow(act, fresh(fixture.stage), rulings)
    for n, difference in enumerate(offer_differences(season, act.league)):
        if difference not in known:
            ruled += f" {difference}"
            _tell_commissioners(
                act,
                subject=f"act-{act.pk}-{n}",
                text=f"{difference} The offers stand.",
                season=season,
            )
    tell_the_coaches(act, fixture, f"{_how_it_stands(plan.match, voiding)} Reason: {reason}")
    summary = f"{'Voided' if voiding else 'Corrected'} {match}.{ruled} Reason: {reason}"
    act.describe(summary, act.league.url("match", fixture.pk))


def _how_it_stands(match: Match, is_void: bool) -> str:
    match = fresh(match)
    named = f"{match} ({match.fixture.occasion})"
    if is_void:
        return f"{named} is void."
    return f"{named} is corrected, and stands at {match.home_score}–{match.away_score}."


def _follow(act: Act, stage: Stage, rulings: Mapping[str, str]) -> None:
    """Brings what rests on a corrected match up to date: a final table, a draw, a title."""
    if stage.status == Stage.Status.ENDED:
        stages.recount(stage, act.league.rules)
    for later in stage.drawn_from_it():
        if rulings.get(f"stage-{later.pk}") == _REDRAW:
            was_released = later.is_released
            later.status = Stage.Status.DRAFT
            stages.draw(act, later)
            if was_released:
                stages.release(act, later)
                stages.tell_the_entrants(act, later, f"It is drawn again: {later.full_name}.")
    if stage.competition.ending:
        endings.decide_the_title(act, stage.competition)


def _tell_commissioners(act: Act, subject: str, text: str, season: Season) -> None:
    league = act.league
    link = act.league.url("season_review", season.number)
    for member in league.members.filter(is_commissioner=True):
        notify(league, member_id=member.pk, kind=Kind.OFFER, subject=subject, text=text, link=link)
