"""Making a stage's fixtures: a round robin, a Swiss round or a bracket."""

from collections.abc import Iterable, Sequence

from django.db.models import Max

from matches.models import Fixture, Stage
from matches.services import knockout
from pbbl.competition.standings import standings_of
from pbbl.core.refusals import Refused
from pbbl.rules.season import bracket, swiss
from pbbl.rules.season.draw import Pairing, round_robin
from pbbl.rules.season.places import Finisher
from pbbl.rules.season.stages import swiss_rounds
from pbbl.rules.settings import Rules


def round_robin_of(stage: Stage) -> list[Pairing]:
    """Returns the fixtures that a draw gives the stage's entries."""
    divisions: dict[str, list[int]] = {}
    for team, division in stage.entries.order_by("team_id").values_list("team", "division"):
        divisions.setdefault(division, []).append(team)
    season = stage.competition.season.number
    drawn = (round_robin(each, legs=stage.plan.legs, season=season) for each in divisions.values())
    return from_its_first_round(stage, [pairing for each in drawn for pairing in each])


def from_its_first_round(stage: Stage, pairings: Iterable[Pairing]) -> list[Pairing]:
    return [each.but(round=each.round + stage.first_round - 1) for each in pairings]


def pairings_of(stage: Stage) -> list[Pairing]:
    """Returns the fixtures that take up a round."""
    drawn = stage.fixtures.exclude(status=Fixture.Status.CANCELLED).order_by("id")
    return [Pairing(each.round, each.home_id, each.away_id) for each in drawn if each.round]


def create_fixtures(stage: Stage, pairings: Iterable[Pairing], rules: Rules) -> None:
    neutral = stage.terms(rules).neutral
    Fixture.objects.bulk_create(
        Fixture(
            season_id=stage.competition.season_id,
            stage=stage,
            status=Fixture.Status.OPEN if stage.is_released else Fixture.Status.DRAFT,
            neutral=neutral,
            round=each.round,
            home_id=each.home,
            away_id=each.away,
        )
        for each in pairings
    )


def rounds_paired(stage: Stage) -> int:
    last = stage.fixtures.aggregate(last=Max("round"))["last"]
    return int(last - stage.first_round + 1) if last else 0


def rounds_planned(stage: Stage) -> int:
    """Returns how many rounds a Swiss stage has. Teams that join late add none."""
    drawn = stage.entries.filter(joined_late=False).values("seat").distinct()
    return swiss_rounds(stage.plan, drawn.count())


def has_rounds_to_pair(stage: Stage) -> bool:
    is_a_running_swiss = (stage.kind, stage.status) == ("swiss", Stage.Status.RUNNING)
    return is_a_running_swiss and rounds_paired(stage) < rounds_planned(stage)


def pair_a_round(stage: Stage, rules: Rules) -> int:
    """Adds the next round of a Swiss stage, and returns its number."""
    entries = {entry.team_id: entry for entry in stage.entries.filter(has_left=False)}
    if len(entries) < 2:
        raise Refused("Fewer than two teams are left.")
    paired = rounds_paired(stage) if stage.is_released else 0
    rows = [row for row, _ in standings_of(stage, rules) if not row.has_left]
    if not paired:
        rows.sort(key=lambda row: entries[row.team].seat)
    ranked = [swiss.Contender(row.team, row.points, len(entries[row.team].byes)) for row in rows]
    number = stage.first_round + paired
    pairings, bye = swiss.pair(ranked, pairings_of(stage), number)
    create_fixtures(stage, pairings, rules)
    if bye:
        entries[bye].byes.append(number)
        entries[bye].save(update_fields=["byes"])
    return number


def build_the_bracket(
    stage: Stage, teams: Sequence[Finisher], rules: Rules, *, by_hand: bool
) -> None:
    plan = stage.plan
    neutral = stage.terms(rules).neutral
    rounds = bracket.rounds_for(len(teams))
    last = stage.first_round + rounds - 1
    for to_go in range(rounds):
        for slot in range(2**to_go):
            stage.ties.create(
                round=last - to_go,
                slot=slot,
                title=bracket.round_name(to_go),
                neutral=neutral or (plan.neutral_final and not to_go),
            )
    if plan.third_place and len(teams) >= bracket.FEWEST_FOR_A_THIRD_PLACE:
        stage.ties.create(
            round=last, slot=1, title=bracket.THIRD_PLACE, neutral=neutral, is_for_third=True
        )
    pairs = bracket.kept_apart(["" if by_hand else each.group for each in teams])
    opening = stage.ties.filter(round=stage.first_round).order_by("slot")
    for tie, (high, low) in zip(opening, pairs, strict=True):
        knockout.seat(tie, teams[high - 1].team, high, on_top=True)
        if low:
            knockout.seat(tie, teams[low - 1].team, low, on_top=False)
        else:
            knockout.decide(tie, teams[high - 1].team)
