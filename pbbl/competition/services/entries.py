"""Teams that come and go, and rulings on league points."""

from django.db.models import Max, Q

from matches.models import Competition, Fixture, PastCareer, Stage
from matches.queries import involving
from matches.services.knockout import require_not_fixed
from pbbl.competition.limits import require_entry, require_meeting
from pbbl.competition.models import Entry
from pbbl.competition.queries import current_stage, entries_in
from pbbl.competition.services import endings, seats, stages
from pbbl.competition.services.rulings import RUNNING, competition_for_ruling
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_league
from pbbl.leagues.models import Act, Season
from pbbl.rules.words import counted, listed, signed
from pbbl.teams.models import Team
from pbbl.teams.permissions import team_for_ruling, team_to_change
from stadiums.services.contingent import lapse_offers
from stadiums.services.reopening import standing_close, take_back_close
from stadiums.services.upkeep import end_what_lapses, lapse_unpaid_bills


@once_per_key("join_late")
def join_late(
    act: Act,
    *,
    competition: Competition,
    team: Team,
    division: str = "",
    keep_free_wins: bool = False,
    waive: bool = False,
) -> None:
    stage = _table_to_change(act, competition)
    if not stage.entries.filter(division=division, has_left=False).exists():
        raise Refused("No team is in that division.")
    if not keep_free_wins:
        for leaver, wins in seats.forfeits_of_leavers(stage, division):
            raise Refused(
                f"{leaver.team} left, which gave the others {counted(wins, 'free win')} that "
                f"{team} would not have. To take those back, replace {leaver.team} instead. "
                "To let them stand, tick the box."
            )
    seat = stage.entries.aggregate(last=Max("seat"))["last"] + 1
    entry = _enter(act, stage, team, waive=waive, division=division, seat=seat, joined_late=True)
    fixtures = counted(seats.take_the_seat(act, entry), "fixture")
    _announce(act, stage, team, f"{team} joined {competition.title} late, with {fixtures}.")


@once_per_key("drop_out")
def drop_out(act: Act, *, competition: Competition, team: Team, forfeit: bool) -> None:
    """Takes a team out of a competition.

    Its results stay. Its open fixtures are forfeited or cancelled, but a knock-out needs a winner.
    """
    stage = _stage_to_change(act, competition)
    _leave(act, _entry(stage, team))
    if stage.ties.filter(Q(top=team) | Q(bottom=team), fixture=None, winner=None).exists():
        raise Refused(f"{team} wait for a play-off opponent. Take them out once that is known.")
    fates = seats.sweep(act, team, seats.open_fixtures_of(team, stage), forfeit=forfeit)
    told = listed([f"{counted(count, 'fixture')} {fate}" for fate, count in fates.items()])
    summary = f"{team} left {competition.title}: {told or 'they had no fixture to play'}."
    if fates["forfeited"] and not forfeit:
        summary += " A knock-out match needs a winner, so it cannot be cancelled."
    _announce(act, stage, team, summary)


@once_per_key("reinstate")
def reinstate(act: Act, *, competition: Competition, team: Team) -> None:
    """Brings back a team that left or was replaced, with all that its place has left to play."""
    stage = _stage_to_change(act, competition)
    team = team_for_ruling(act, team)
    entry = stage.entries.filter(team=team, has_left=True).first()
    if team.is_retired or entry is None:
        raise Refused(f"{team} cannot come back to {competition.title}.")
    summary = f"{team} are back in {competition.title}."
    stand_in = stage.entries.filter(seat=entry.seat, has_left=False).first()
    if stand_in:
        _leave(act, stand_in)
        summary += f" They take their place back from {stand_in.team}."
    entry.has_left = False
    entry.save(update_fields=["has_left"])
    seats.take_the_seat(act, entry)
    if stand_in and not stage.fixtures.filter(involving(stand_in.team)).exists():
        entry.byes += stand_in.byes
        entry.save(update_fields=["byes"])
        stand_in.delete()
    _announce(act, stage, team, summary)


@once_per_key("replace_team")
def replace_team(
    act: Act, *, competition: Competition, team: Team, newcomer: Team, waive: bool = False
) -> None:
    """Gives a team's place to a newcomer. Its results stay its own, but not its leaving's."""
    stage = _table_to_change(act, competition)
    old = stage.entries.filter(team=team).first()
    if old is None or stage.entries.filter(seat=old.seat, has_left=False).exclude(pk=old.pk):
        raise Refused(f"{team} have no place in {competition.title} to give up.")
    _leave(act, old)
    entry = _enter(
        act,
        stage,
        newcomer,
        waive=waive,
        division=old.division,
        seat=old.seat,
        joined_late=old.joined_late,
    )
    fixtures = counted(seats.take_the_seat(act, entry), "fixture")
    _announce(act, stage, newcomer, f"{newcomer} took over {fixtures} from {team}.")


@once_per_key("adjust_points")
def adjust_points(
    act: Act, *, competition: Competition, team: Team, points: int, reason: str
) -> None:
    stage = _table_to_change(act, competition)
    entry = _entry(stage, team_for_ruling(act, team))
    if not points:
        raise Refused("That would change nothing.")
    entry.adjustments.create(act=act, points=points)
    act.describe(f"{team}: {signed(points)} in the table. Reason: {reason}", competition.address)


@once_per_key("add_fixture")
def add_fixture(
    act: Act,
    *,
    competition: Competition,
    home: Team,
    away: Team,
    round: int | None,
    waive: bool = False,
) -> None:
    stage = _table_to_change(act, competition)
    if stage.entries.filter(team__in=[home, away], has_left=False).count() != 2:
        raise Refused(f"Pick two different teams that are in {competition.title}.")
    if not waive:
        require_meeting(stage.competition, home, away)
    fixture = stage.fixtures.create(
        season=stage.competition.season,
        home=home,
        away=away,
        round=None if stage.kind == "swiss" else round,
        neutral=stage.terms(act.league.rules).neutral,
    )
    act.on_own_team = bool(fixture.sides_of(act.by))
    act.describe(f"Added {fixture}.", act.league.url("match", fixture.pk))


def is_kept_on_retiring(team: Team) -> bool:
    """Whether the team has a history to keep. A place in a draft does not count."""
    entries = team.entries.filter(stage__status__in=Stage.RELEASED)
    fixtures = Fixture.objects.filter(involving(team)).exclude(status=Fixture.Status.DRAFT)
    titles = Competition.objects.filter(Q(champion=team) | Q(runner_up=team))
    careers = PastCareer.objects.filter(player__team=team)
    return team.has_played or any(each.exists() for each in (entries, fixtures, titles, careers))


@once_per_key("retire_team")
def retire_team(act: Act, *, team: Team) -> None:
    """Retires a team. One with no history, here or elsewhere, is deleted, which frees its name."""
    require_league(act, team.league_id)
    season = act.league.current_season()
    team = team_to_change(act, team)
    has_a_past = is_kept_on_retiring(team)
    own = entries_in(season).filter(team=team)
    if entry := own.filter(has_left=False, stage__status=Stage.Status.RUNNING).first():
        title = entry.stage.competition.title
        raise Refused(f"{team} are in {title}. The commissioner must take them out first.")
    for entry in own.filter(stage__status=Stage.Status.DRAFT):
        _leave_a_draft(act, entry)
    season.challenges.filter(Q(challenger=team) | Q(opponent=team)).delete()
    friendlies = season.fixtures.filter(involving(team), stage=None, status=Fixture.Status.OPEN)
    seats.sweep(act, team, list(friendlies), forfeit=False)
    lapse_offers(team.contingent_offers.all(), pass_on=True)
    if has_a_past:
        end_what_lapses(act, team)
        team.is_retired = True
        team.save(update_fields=["is_retired"])
        act.describe(f"{team} retired.", act.league.url("team", team.pk))
    else:
        act.describe(f"{team} disbanded before they played.", act.league.url("teams"))
        team.delete()


@once_per_key("recall_team")
def recall_team(act: Act, *, team: Team) -> None:
    team = team_for_ruling(act, team)
    if not team.is_retired:
        raise Refused(f"{team} are not retired.")
    season = act.league.current_season()
    if season.status == Season.Status.RUNNING:
        # They catch up with what happened to the others while they were away.
        if standing_close(team):
            take_back_close(act, season, team)
        else:
            lapse_unpaid_bills(act, team)
    team.is_retired = False
    team.save(update_fields=["is_retired"])
    act.describe(f"{team} came out of retirement.", act.league.url("team", team.pk))


def _leave_a_draft(act: Act, entry: Entry) -> None:
    stage = entry.stage
    if stage.kind in ("knock_out", "swiss"):  # It cannot do with a gap.
        stages.scrap(act, stage)
    elif not stage.fixtures.filter(involving(entry.team), matches=None).delete()[0]:
        entry.delete()
        return
    stage.entries.filter(pk=entry.pk).delete()
    Season.objects.filter(pk=stage.competition.season_id).update(draft_lost_a_team=True)


def _stage_to_change(act: Act, competition: Competition) -> Stage:
    """Returns the stage that is being played. If that has ended by itself, it is reopened."""
    competition = competition_for_ruling(act, competition, RUNNING)
    stage = current_stage(competition)
    if stage is None or competition.ending == Competition.Ending.BY_A_RULING:
        raise Refused(f"{competition.title} is not under way.")
    require_not_fixed(stage)
    if competition.ending:
        endings.reopen(competition)
    return fresh(stage)


def _table_to_change(act: Act, competition: Competition) -> Stage:
    stage = _stage_to_change(act, competition)
    if not stage.has_a_table:
        raise Refused(f"The matches of a knock-out are drawn ({stage}). Scrap them first.")
    return stage


def _entry(stage: Stage, team: Team) -> Entry:
    if entry := stage.entries.filter(team=team, has_left=False).first():
        return entry
    if entries_in(stage.competition.season).filter(team=team, stage=stage.source_id or 0).exists():
        raise Refused(f"{team} have no match left, and the order of their table is fixed.")
    raise Refused(f"{team} are not in {stage.competition.title}.")


def _enter(act: Act, stage: Stage, team: Team, *, waive: bool, **place: object) -> Entry:
    if team_for_ruling(act, team).is_retired:
        raise Refused(f"{team} have retired.")
    if stage.entries.filter(team=team).exists():
        raise Refused(f"{team} have been in {stage.competition.title} already.")
    if not waive:
        entered = stage.entries.filter(has_left=False).values_list("team", flat=True)
        require_entry(stage.competition, [team.pk], entered, act.league.rules)
    return stage.entries.create(team=team, **place)


def _leave(act: Act, entry: Entry) -> None:
    team = team_for_ruling(act, entry.team)
    if entry.stage.fixtures.filter(involving(team), status=Fixture.Status.LIVE).exists():
        raise Refused(f"{team} are in a match. Confirm it or call it off first.")
    entry.stage.challenges.filter(Q(challenger=team) | Q(opponent=team)).delete()
    entry.has_left = True
    entry.save(update_fields=["has_left"])


def _announce(act: Act, stage: Stage, team: Team, summary: str) -> None:
    """Logs it, and tells the team's coach and every other whose fixtures it may touch."""
    act.describe(summary, stage.competition.address)
    stages.tell_the_entrants(act, stage, summary, also=team)
