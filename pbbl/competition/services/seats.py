"""Keeping a stage's fixtures whole while teams come and go.

A seat is a place in the draw. A replacement takes over the seat of the team that it replaces, so
two seats meet as often as they were drawn to, whoever holds them.
"""

from collections import Counter
from collections.abc import Sequence

from django.db.models import F, Max, Min, Q, QuerySet

from matches.models import Competition, Fixture, Stage
from matches.queries import involving
from matches.services.fixtures import award, reopen
from pbbl.competition.models import Entry
from pbbl.competition.services.pairing import create_fixtures, pairings_of
from pbbl.leagues.models import Act
from pbbl.rules.season.draw import Pairing, fitted_in, missing_meetings
from pbbl.teams.models import Team


def leaving(team_id: int) -> str:
    """Returns the `swept_by` of the fixtures that a team's leaving ended."""
    return f"team-{team_id}"


def sweep(act: Act, team: Team, fixtures: Sequence[Fixture], *, forfeit: bool) -> Counter[str]:
    """Ends a leaver's open fixtures. Returns how many were "forfeited" and "cancelled"."""
    fates: Counter[str] = Counter()
    for fixture in fixtures:
        act.on_own_team |= act.as_commissioner and bool(fixture.sides_of(act.by))
        row = Fixture.objects.filter(pk=fixture.pk)
        row.update(swept_by=leaving(team.pk))
        if fixture.needs_a_winner or (forfeit and fixture.stage):
            award(fixture, "away" if fixture.home_id == team.pk else "home", act.league.rules)
            fates["forfeited"] += 1
        else:
            row.update(status=Fixture.Status.CANCELLED)
            fates["cancelled"] += 1
    return fates


def ties_of_leavers() -> QuerySet[Fixture]:
    """Returns the open matches for third place that a team has reached by leaving."""
    is_one_of_them = Q(stage__entries__team=F("home")) | Q(stage__entries__team=F("away"))
    return Fixture.objects.filter(
        is_one_of_them,
        stage__entries__has_left=True,
        tie__is_for_third=True,
        status=Fixture.Status.OPEN,
    )


def forfeit_for_leavers(act: Act, competition: Competition) -> None:
    while (
        fixture := ties_of_leavers().filter(stage__competition=competition).order_by("id").first()
    ):
        gone = Entry.objects.filter(stage=fixture.stage_id, has_left=True)
        leaver = fixture.away if gone.filter(team=fixture.away_id).exists() else fixture.home
        sweep(act, leaver, [fixture], forfeit=True)


def take_the_seat(act: Act, entry: Entry) -> int:
    """Gives an entry all that is left to play of its seat. Returns how many fixtures that is."""
    stage = entry.stage
    entries = list(stage.entries.all())
    seats = {each.team_id: each.seat for each in entries}
    holders = {each.seat: each.team_id for each in entries if not each.has_left}
    sharers = [each.team_id for each in entries if each.seat == entry.seat]
    theirs = stage.fixtures.filter(Q(home__in=sharers) | Q(away__in=sharers))
    to_play = Q(status=Fixture.Status.OPEN) | Q(swept_by__in=map(leaving, sharers))
    taken = []
    # A knock-out's forfeits are lifted from the last, since each rests on the one before.
    for fixture in theirs.filter(to_play).order_by(
        "round" if stage.has_a_table else "-round", "id"
    ):
        is_at_home = fixture.home_id in sharers
        drawn_against = fixture.away_id if is_at_home else fixture.home_id
        opponent = holders.get(seats[drawn_against], drawn_against)
        if fixture.status != Fixture.Status.OPEN:
            if stage.kind == "swiss" and _has_moved_on(stage, fixture):
                continue
            reopen(fixture)
        fixture.home_id = entry.team_id if is_at_home else opponent
        fixture.away_id = opponent if is_at_home else entry.team_id
        if seats[drawn_against] in holders or fixture.needs_a_winner:
            taken.append(fixture)
        else:
            fixture.status = Fixture.Status.CANCELLED
            fixture.swept_by = leaving(opponent)
        fixture.save()
    if stage.kind != "round_robin":
        return len(taken)
    _move_what_cannot_stay(act, stage, taken)
    owed = _owed(entry, entries)
    meetings = missing_meetings(entry.team_id, owed, pairings_of(stage))
    create_fixtures(stage, _fitted(act, stage, meetings, pairings_of(stage)), act.league.rules)
    return len(taken) + len(meetings)


def _has_moved_on(stage: Stage, fixture: Fixture) -> bool:
    return stage.fixtures.filter(round__gt=fixture.round or 0).exists()


def _owed(entry: Entry, entries: Sequence[Entry]) -> dict[int, int]:
    """Returns how many matches were never drawn against each rival, since one of them came late."""
    seats = {each.team_id: each.seat for each in entries}
    late = {each.seat for each in entries if each.joined_late}
    pairs = entry.stage.fixtures.values_list("home", "away")
    drawn = Counter(frozenset((seats.get(home), seats.get(away))) for home, away in pairs)
    owed = {
        rival.team_id: entry.stage.plan.legs - drawn[frozenset((entry.seat, rival.seat))]
        for rival in sorted(entries, key=lambda each: each.team_id)
        if not rival.has_left
        and rival.seat != entry.seat
        and rival.division == entry.division
        and late & {entry.seat, rival.seat}
    }
    return {rival: matches for rival, matches in owed.items() if matches > 0}


def _move_what_cannot_stay(act: Act, stage: Stage, taken: Sequence[Fixture]) -> None:
    """Finds another round for each fixture that is overdue, or whose round has been filled."""
    others = stage.fixtures.exclude(status=Fixture.Status.CANCELLED)
    others = others.exclude(pk__in=[each.pk for each in taken])
    drawn = [Pairing(each.round, each.home_id, each.away_id) for each in others if each.round]
    busy = {(each.round, team) for each in drawn for team in (each.home, each.away)}
    past = _past_rounds(act, stage)
    moving = []
    for fixture in taken:
        if fixture.round is None:
            continue
        places = {(fixture.round, fixture.home_id), (fixture.round, fixture.away_id)}
        if fixture.round in past or busy & places:
            moving.append(fixture)
        else:
            busy |= places
            drawn.append(Pairing(fixture.round, fixture.home_id, fixture.away_id))
    meetings = [(each.home_id, each.away_id) for each in moving]
    for fixture, pairing in zip(moving, _fitted(act, stage, meetings, drawn), strict=True):
        fixture.round = pairing.round
        fixture.save(update_fields=["round"])


def _past_rounds(act: Act, stage: Stage) -> set[int]:
    past = stage.competition.rounds.filter(date__lt=act.league.today())
    return set(past.values_list("number", flat=True))


def _fitted(
    act: Act, stage: Stage, meetings: Sequence[tuple[int, int]], drawn: Sequence[Pairing]
) -> list[Pairing]:
    rounds = stage.fixtures.aggregate(
        open=Min("round", filter=Q(status=Fixture.Status.OPEN)),
        last=Max("round", filter=Q(status=Fixture.Status.PLAYED), default=stage.first_round - 1),
    )
    first = rounds["open"] or rounds["last"] + 1
    return fitted_in(meetings, drawn, from_round=first, past=_past_rounds(act, stage))


def forfeits_of_leavers(stage: Stage, division: str) -> list[tuple[Entry, int]]:
    """Returns each leaver whose seat is empty, with how many free wins it left behind."""
    held = stage.entries.filter(has_left=False).values("seat")
    gone = stage.entries.filter(has_left=True, division=division).exclude(seat__in=held)
    forfeited = stage.fixtures.filter(status=Fixture.Status.PLAYED)
    found = ((each, forfeited.filter(swept_by=leaving(each.team_id)).count()) for each in gone)
    return [(entry, wins) for entry, wins in found if wins]


def open_fixtures_of(team: Team, stage: Stage) -> list[Fixture]:
    return list(stage.fixtures.filter(involving(team), status=Fixture.Status.OPEN).order_by("id"))
