"""What a running season's stages wait for a commissioner to do."""

from collections.abc import Iterator, Sequence

from matches.models import Fixture, Stage
from matches.queries import UNFINISHED
from pbbl.competition.services.pairing import has_rounds_to_pair
from pbbl.leagues.models import League
from pbbl.leagues.todo import Task


def duties_in(league: League, stages: Sequence[Stage]) -> Iterator[Task]:
    """Yields the draws, releases and Swiss rounds that are due, given all of a season's stages."""
    if all(stage.is_released and stage.kind != "swiss" for stage in stages):
        return
    unfinished = Fixture.objects.filter(UNFINISHED, stage__in=stages)
    busy = set(unfinished.values_list("stage", flat=True).distinct())
    played_out = set()
    for stage in (each for each in stages if each.is_released and each.pk not in busy):
        if has_rounds_to_pair(stage):
            url = league.url("manage_competition", stage.competition_id)
            yield Task(f"{stage.full_name}: the round is over.", action="Pair the next", url=url)
        elif stage.kind != "open" or stage.status == Stage.Status.ENDED:
            played_out.add(stage.pk)
    for stage in (each for each in stages if not each.competition.ending):
        if stage.status == Stage.Status.DRAFT:
            url = league.url("manage_competition", stage.competition_id)
            yield Task(f"{stage.full_name}: a draft waits.", action="Check and release", url=url)
        elif stage.status == Stage.Status.WAITING and stage.source_id in played_out:
            url = league.url("draw_stage", stage.pk)
            yield Task(f"{stage.full_name}: the teams are known.", action="Draw it", url=url)
        elif stage.status == Stage.Status.WAITING and stage.number == 1 and not stage.source_id:
            url = league.url("draw_stage", stage.pk)
            yield Task(f"{stage.competition} has no draw yet.", action="Draw it", url=url)
