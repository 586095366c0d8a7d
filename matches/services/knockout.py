"""Moving teams through a knock-out's bracket."""

from django.db.models import Q, QuerySet

from matches.models import Fixture, Stage, Tie
from pbbl.core.refusals import Refused
from pbbl.leagues.models import Season
from pbbl.press.notifications import Kind, notify_members
from pbbl.rules.season.bracket import home_and_away, next_place


def require_not_fixed(stage: Stage) -> None:
    """Refuses once a later stage has been drawn from this one."""
    if later := stage.drawn_from_it().first():
        raise Refused(
            f"The order is fixed, since matches are drawn from it ({later.full_name}). "
            "Scrap them first."
        )


def seat(tie: Tie, team_id: int, seed: int, *, on_top: bool) -> None:
    """Puts a team in a tie, and makes the tie's fixture once it has both teams."""
    if on_top:
        tie.top_id = team_id
        tie.top_seed = seed
    else:
        tie.bottom_id = team_id
        tie.bottom_seed = seed
    if tie.top_id and tie.bottom_id:
        home, away = home_and_away({tie.top_id: tie.top_seed, tie.bottom_id: tie.bottom_seed})
        stage = tie.stage
        tie.fixture = stage.fixtures.create(
            season_id=stage.competition.season_id,
            status=Fixture.Status.OPEN if stage.is_released else Fixture.Status.DRAFT,
            round=tie.round,
            title=tie.title,
            neutral=tie.neutral,
            home_id=home,
            away_id=away,
        )
    tie.save()


def decide(tie: Tie, winner_id: int) -> None:
    """Sends the winner on, and the loser of a semi-final to any match for third place."""
    tie.winner_id = winner_id
    tie.save(update_fields=["winner"])
    for following in _following(tie):
        top_goes = (winner_id == tie.top_id) != following.is_for_third
        team, seed = (tie.top_id, tie.top_seed) if top_goes else (tie.bottom_id, tie.bottom_seed)
        if team:
            seat(following, team, seed, on_top=next_place(tie.slot)[1])


def advance(fixture: Fixture, winner_id: int | None) -> None:
    """Decides a played fixture's tie, and tells the coaches of each match that this makes."""
    if not fixture.needs_a_winner:
        return
    if winner_id is None:
        raise Refused("A play-off match needs a winner.")
    decide(fixture.tie, winner_id)
    for following in _following(fixture.tie):
        if made := following.fixture:
            _tell_its_coaches(made, following.stage, "paired", f"{made.billing}: {made} is next.")


def retreat(fixture: Fixture) -> None:
    """Takes both teams back out of the next round."""
    tie = fixture.tie
    for following in _following(tie):
        next_match = following.fixture
        if next_match and next_match.status != Fixture.Status.OPEN:
            raise Refused(f"{next_match} has begun, and depends on this result.")
        setattr(following, "top" if next_place(tie.slot)[1] else "bottom", None)
        following.fixture = None
        following.save()
        if next_match:
            text = f"{next_match} is off: the result of {fixture} no longer stands."
            _tell_its_coaches(next_match, following.stage, "unpaired", text)
            discard(next_match)
    tie.winner = None
    tie.save(update_fields=["winner"])


def has_moved_on(fixture: Fixture) -> bool:
    """Whether the next round has gone too far for this tie to get another winner."""
    following = _following(fixture.tie)
    if (
        fixture.season.status == Season.Status.RUNNING
        and fixture.tie.stage.status != Stage.Status.ENDED
    ):
        following = following.exclude(fixture=None).exclude(fixture__status=Fixture.Status.OPEN)
    return following.exists()


def discard(fixture: Fixture) -> None:
    """Deletes a fixture, or only cancels it if a called-off match has left a log in it."""
    if fixture.matches.exists():
        Fixture.objects.filter(pk=fixture.pk).update(status=Fixture.Status.CANCELLED)
    else:
        fixture.delete()


def _following(tie: Tie) -> QuerySet[Tie]:
    slot, _ = next_place(tie.slot)
    its_next = Q(slot=slot) | Q(is_for_third=True)
    return Tie.objects.filter(its_next, stage=tie.stage_id, round=tie.round + 1).order_by("slot")


def _tell_its_coaches(fixture: Fixture, stage: Stage, about: str, text: str) -> None:
    competition = stage.competition
    notify_members(
        competition.season.league,
        fixture.coach_ids,
        kind=Kind.DEADLINE,
        subject=f"{about}-{fixture.pk}",
        text=text,
        link=competition.address,  # A correction can delete the fixture's own page.
    )
