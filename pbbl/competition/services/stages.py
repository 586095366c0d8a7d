"""Drawing a stage, releasing it and scrapping it. Services call these under their own acts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet

from matches.models import Competition, Fixture, Match, Stage
from matches.services import knockout
from pbbl.competition.limits import require_entry
from pbbl.competition.models import Entry
from pbbl.competition.services import pairing
from pbbl.competition.standings import finishers, standings, standings_of
from pbbl.core.refusals import Refused
from pbbl.leagues import dice
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, notify_members
from pbbl.rules.season import bracket, places
from pbbl.rules.season.draw import MOST_IN_A_DIVISION, Pairing
from pbbl.rules.season.places import Finisher
from pbbl.rules.season.stages import MOST_IN_A_SWISS
from pbbl.rules.settings import Rules
from pbbl.rules.teams.effects import Recovered
from pbbl.rules.values import to_json
from pbbl.rules.words import counted
from pbbl.teams import journal, rosters
from pbbl.teams.models import Team

_A_LATER_DRAW = "play-offs"  # As `Fixture.swept_by`.
_HEALING = "healing"  # A book of the journal, which says which stage healed a team.


@dataclass(frozen=True)
class Picked:
    """Teams that are chosen by hand."""

    divisions: Mapping[int, str]  # By each team's id. With none named, the plan makes the groups.
    seeds: Sequence[int] = ()  # The ids of those that are seeded by hand, the best first.


def draw(
    act: Act,
    stage: Stage,
    picked: Picked | None = None,
    *,
    written: Sequence[Pairing] | None = None,
    cancel_unplayed: bool = False,
    waive: bool = False,
) -> None:
    """Makes a draft of a stage, in place of any earlier one. It fixes the stages before it."""
    rules = act.league.rules
    if stage.is_released:
        raise Refused(f"{stage.full_name} is under way, so that cannot be done.")
    if stage.competition.ending:
        raise Refused(f"{stage.competition.title} has ended. Reopen it first.")
    _clear(stage)
    for earlier in stages_before(stage):
        _end_for_a_draw(earlier, rules, cancel_unplayed=cancel_unplayed)
    teams = _seeded(act, stage, picked, waive=waive)
    _require_a_field(stage, len(teams))
    if not waive:
        known = Entry.objects.filter(stage__competition=stage.competition)
        entered = set(known.values_list("team", flat=True))
        ids = {each.team for each in teams}
        require_entry(stage.competition, ids - entered, ids & entered, rules)

    groups = _groups(stage, teams, picked)
    Entry.objects.bulk_create(
        Entry(
            stage=stage,
            team_id=each.team,
            seat=seat,
            division=groups[each.team],
            carried=each.points if stage.plan.carries_points else 0,
        )
        for seat, each in enumerate(teams, start=1)
    )
    its_fixtures = Fixture.objects.filter(stage__competition=stage.competition).exclude(stage=stage)
    stage.first_round = its_fixtures.aggregate(last=Max("round", default=0))["last"] + 1
    stage.status = Stage.Status.DRAFT
    stage.save()
    if written is not None:
        pairing.create_fixtures(stage, pairing.from_its_first_round(stage, written), rules)
    elif stage.kind == "round_robin":
        _require_playable_groups(stage, groups)
        pairing.create_fixtures(stage, pairing.round_robin_of(stage), rules)
    elif stage.kind == "open":
        _require_playable_groups(stage, groups)
    elif stage.kind == "swiss":
        pairing.pair_a_round(stage, rules)
    else:
        pairing.build_the_bracket(stage, teams, rules, by_hand=bool(picked and picked.seeds))
    Season.objects.filter(pk=stage.competition.season_id).update(draft_lost_a_team=False)


def stages_before(stage: Stage) -> list[Stage]:
    """Returns the stages that must be over before this one is drawn."""
    earlier = stage.competition.stages.filter(number__lt=stage.number).last()
    source = Stage.objects.filter(pk=stage.source_id or 0).first()
    return list(dict.fromkeys(filter(None, [source, earlier])))


def _end_for_a_draw(stage: Stage, rules: Rules, *, cancel_unplayed: bool) -> None:
    if not stage.is_released:
        raise Refused(f"{stage.full_name} must be played first.")
    if not stage.has_a_table and stage.ties.filter(winner=None).exists():
        raise Refused(f"{stage.full_name} must be played to its end first.")
    if pairing.has_rounds_to_pair(stage) and not cancel_unplayed:
        raise Refused(f"{stage.full_name} has rounds to come. Play them, or tick the box.")
    if stage.status != Stage.Status.ENDED:
        end_open_fixtures(stage.fixtures.all(), cancel_unplayed, _A_LATER_DRAW)
        freeze(stage, rules)


def end_open_fixtures(fixtures: QuerySet[Fixture], cancel_unplayed: bool, swept_by: str) -> None:
    if live := fixtures.filter(status=Fixture.Status.LIVE).first():
        raise Refused(f"{live} is still being played. Confirm it or call it off first.")
    unplayed = fixtures.filter(status=Fixture.Status.OPEN)
    left = unplayed.exclude(stage=None).count()
    if left and not cancel_unplayed:
        how = "Wait for the results, or choose on this page what becomes of the unplayed."
        raise Refused(f"{counted(left, 'fixture')} unplayed. {how}")
    unplayed.update(status=Fixture.Status.CANCELLED, swept_by=swept_by)


def freeze(stage: Stage, rules: Rules) -> None:
    """Ends a stage, and stores its table with the terms that it was counted on."""
    stage.challenges.all().delete()
    stage.final_terms = to_json(stage.terms(rules).pinned(rules))
    stage.status = Stage.Status.ENDED
    recount(stage, rules)


def recount(stage: Stage, rules: Rules) -> None:
    if stage.has_a_table:
        stage.final_table = to_json([row for row, _ in standings_of(stage, rules, afresh=True)])
    stage.save()


def thaw(stage: Stage) -> int:
    """Undoes `freeze`, unless something still rests on it. Returns how many fixtures reopen."""
    has_ended = Competition.objects.filter(pk=stage.competition_id).exclude(ending="").exists()
    if stage.status != Stage.Status.ENDED or has_ended or stage.drawn_from_it().exists():
        return 0
    stage.status = Stage.Status.RUNNING
    stage.final_terms = None
    stage.final_table = None
    stage.save()
    swept = stage.fixtures.filter(swept_by=_A_LATER_DRAW)
    return swept.update(status=Fixture.Status.OPEN, swept_by="")


def qualifiers_for(stage: Stage, rules: Rules, *, waive: bool = False) -> list[Finisher]:
    """Returns the teams that the stage would take from its source, as that stands."""
    source = Stage.objects.get(pk=stage.source_id or 0)
    return taken_from(finishers(source, rules), stage, waive=waive)


def taken_from(order: Sequence[Finisher], stage: Stage, *, waive: bool = False) -> list[Finisher]:
    retired = Team.objects.filter(pk__in=[each.team for each in order], is_retired=True)
    gone = {*retired.values_list("pk", flat=True), *(each.team for each in order if each.has_left)}
    eligible = [each for each in order if each.team not in gone and (waive or not each.is_short)]
    return places.qualifiers(eligible, stage.plan)


def _seeded(act: Act, stage: Stage, picked: Picked | None, *, waive: bool) -> list[Finisher]:
    rules = act.league.rules
    if picked is None and stage.source_id:
        teams = qualifiers_for(stage, rules, waive=waive)
    else:
        active = act.league.teams.filter(is_retired=False).order_by("id")
        ids = list(active.values_list("id", flat=True))
        stage.left_out = [each for each in ids if picked and each not in picked.divisions]
        if source := Stage.objects.filter(pk=stage.source_id or 0).first():
            known = finishers(source, rules)
        else:
            known = places.of_a_table(row for row, _ in standings(stage.competition.season, rules))
            known = [each.but(group="", points=0) for each in known]
        by_id = {each.team: each for each in known}
        in_order = dict.fromkeys([*by_id, *ids])
        teams = [
            by_id.get(each, Finisher(each, 0))
            for each in in_order
            if each in ids and each not in stage.left_out
        ]
    if stage.plan.seeding == "random":
        teams = dice.shuffled(teams)
    seeds = list(picked.seeds) if picked else []
    return sorted(
        teams, key=lambda each: seeds.index(each.team) if each.team in seeds else len(seeds)
    )


def _require_a_field(stage: Stage, teams: int) -> None:
    if teams < bracket.FEWEST_TEAMS:
        raise Refused(f"It needs two teams, and has {teams}.")
    if stage.kind == "knock_out" and teams > bracket.MOST_TEAMS:
        raise Refused(f"A knock-out takes {bracket.MOST_TEAMS} teams at most, not {teams}.")
    if stage.kind == "swiss" and teams > MOST_IN_A_SWISS:
        raise Refused(f"A Swiss takes {MOST_IN_A_SWISS} teams at most, not {teams}.")


def _groups(stage: Stage, teams: Sequence[Finisher], picked: Picked | None) -> Mapping[int, str]:
    if stage.kind in ("swiss", "knock_out"):
        return {each.team: "" for each in teams}
    if picked and any(picked.divisions.values()):
        return {each.team: picked.divisions[each.team] for each in teams}
    return places.grouped(teams, stage.plan)


def _require_playable_groups(stage: Stage, groups: Mapping[int, str]) -> None:
    for name in dict.fromkeys(groups.values()):
        teams = [team for team in groups if groups[team] == name]
        if len(teams) < 2:
            raise Refused(f"{Team.objects.get(pk=teams[0])} would be alone in their division.")
        if stage.kind == "round_robin" and len(teams) > MOST_IN_A_DIVISION:
            raise Refused(f"A round robin holds {MOST_IN_A_DIVISION} teams. Use divisions.")


def release(act: Act, stage: Stage) -> None:
    """Makes a draft public, so that its matches can be played."""
    teams = list(Team.objects.filter(entries__stage=stage).order_by("id"))
    if retired := next((team for team in teams if team.is_retired), None):
        raise Refused(f"{retired} have retired since the draw. Draw it again.")
    _require_a_field(stage, len(teams))
    stage.status = Stage.Status.RUNNING
    stage.save(update_fields=["status"])
    stage.fixtures.filter(status=Fixture.Status.DRAFT).update(status=Fixture.Status.OPEN)
    competition = stage.competition
    is_first = not competition.stages.filter(number__lt=stage.number).exists()
    healing = (competition.stored_terms if is_first else {}) | stage.stored_terms
    if healing.get("heals_at_the_start"):
        for team in teams:
            _heal(act, team, stage)
    Competition.objects.filter(pk=competition.pk).update(is_released=True)
    choose_the_main(competition.season)
    competition.refresh_from_db(fields=["is_released", "is_main", "shares_its_season"])
    act.on_own_team |= any(team.coach_id == act.by_id for team in teams)


def tell_the_entrants(act: Act, stage: Stage, text: str, *, also: Team | None = None) -> None:
    staying = stage.entries.filter(Q(has_left=False) | Q(team=also))
    notify_members(
        act.league,
        set(staying.values_list("team__coach", flat=True)) - {act.by_id},
        kind=Kind.DEADLINE,
        subject=f"act-{act.pk}-stage-{stage.pk}",
        text=text,
        link=stage.competition.address,
    )


def _heal(act: Act, team: Team, stage: Stage) -> None:
    out = [each for each in rosters.roster_of(team).squad if each.misses_next_game]
    if out:
        change = journal.begin_change(act, team)
        rosters.apply(change, [Recovered(each.id) for each in out])
        journal.write(change, _HEALING, [{"stage": stage.pk}])


def has_started(stage: Stage) -> bool:
    """Whether any match of it has been started or decided."""
    begun = stage.fixtures.filter(status__in=[Fixture.Status.LIVE, Fixture.Status.PLAYED])
    abandoned = Match.objects.filter(fixture__stage=stage, status=Match.Status.ABANDONED)
    return begun.exists() or abandoned.exists()


def scrap(act: Act, stage: Stage) -> int:
    """Throws a draw away. Returns how many fixtures of the stages before it are open again."""
    knockout.require_not_fixed(stage)
    if has_started(stage):
        raise Refused("A match of it has been started or decided.")
    if stage.competition.ending:
        raise Refused(f"{stage.competition.title} has ended. Reopen it first.")
    for team in Team.objects.filter(entries__stage=stage):
        row = journal.rows(team, _HEALING).filter(effect__stage=stage.pk).first()
        if row and not team.changes.filter(place__gt=row.change.place).exists():
            journal.replace_change(act, team, row.change)
            rosters.refold(team)
    _clear(stage)
    stage.status = Stage.Status.WAITING
    stage.save(update_fields=["status"])
    competition = stage.competition
    competition.is_released = competition.stages.filter(status__in=Stage.RELEASED).exists()
    competition.save(update_fields=["is_released"])
    choose_the_main(competition.season)
    return sum(thaw(earlier) for earlier in stages_before(stage))


def _clear(stage: Stage) -> None:
    stage.challenges.all().delete()
    stage.ties.all().delete()
    stage.entries.all().delete()
    stage.fixtures.filter(matches=None).delete()
    stage.fixtures.update(status=Fixture.Status.CANCELLED, round=None, swept_by="")


def choose_the_main(season: Season, wanted: Competition | None = None) -> Competition | None:
    """Keeps the season's main competition one that has a table, if any has, and returns it."""
    competitions = list(season.competitions.prefetch_related("stages").order_by("id"))
    may_be_drawn_yet = season.status in (Season.Status.DRAFT, Season.Status.RUNNING)

    def claim(competition: Competition) -> tuple[bool, ...]:
        has_a_table = any(stage.has_a_table for stage in competition.stages.all())
        is_played = competition.is_released or may_be_drawn_yet
        return is_played, has_a_table, competition == wanted, competition.is_main

    main = max(competitions, key=claim, default=None)
    in_view = [each for each in competitions if each.is_released or each == main]
    for each in competitions:
        each.is_main = each == main
        each.shares_its_season = len(in_view if each.is_released else competitions) > 1
        each.save(update_fields=["is_main", "shares_its_season"])
    return main
