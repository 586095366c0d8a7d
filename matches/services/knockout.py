"""Moving winners through a play-off bracket."""

from django.db.models import QuerySet

from matches.models import Fixture, Tie
from pbbl.core.refusals import Refused
from pbbl.leagues.models import Season
from pbbl.press.posts import announce, withdraw
from pbbl.rules.season.bracket import home_and_away, next_place
from pbbl.teams.models import Team


def require_no_bracket(season: Season) -> None:
    """Refuses once the play-offs are drawn, since their seeds come from the table."""
    if season.ties.exists():
        raise Refused("The play-offs are drawn. Scrap them first.")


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
        tie.fixture = Fixture.objects.create(
            season_id=tie.season_id,
            kind=Fixture.Kind.PLAYOFF,
            round=tie.round,
            stage=tie.stage,
            neutral=tie.neutral,
            home_id=home,
            away_id=away,
        )
    tie.save()


def decide(tie: Tie, winner_id: int) -> None:
    tie.winner_id = winner_id
    tie.save(update_fields=["winner"])
    if following := _following(tie):
        seed = tie.top_seed if winner_id == tie.top_id else tie.bottom_seed
        seat(following, winner_id, seed, on_top=next_place(tie.slot)[1])
    else:
        crown(tie.season, Team.objects.get(pk=winner_id))


def crown(season: Season, team: Team) -> None:
    league = season.league
    title = f"{team} are the champions of {season}"
    text = f"The {team.race.name} side take the title."
    link = league.url("season", season.number)
    announce(league, subject=f"champions-{season.pk}", title=title, text=text, link=link)


def uncrown(season: Season) -> None:
    withdraw(season.league_id, f"champions-{season.pk}")


def advance(fixture: Fixture, winner_id: int | None) -> None:
    if fixture.kind == Fixture.Kind.PLAYOFF:
        if winner_id is None:
            raise Refused("A play-off match needs a winner.")
        decide(fixture.tie, winner_id)


def retreat(fixture: Fixture) -> None:
    """Takes the winner back out of the next round."""
    tie = fixture.tie
    if following := _following(tie):
        next_match = following.fixture
        if next_match and next_match.status != Fixture.Status.OPEN:
            raise Refused(f"{next_match} has begun, and depends on this result.")
        setattr(following, "top" if next_place(tie.slot)[1] else "bottom", None)
        following.fixture = None
        following.save()
        if next_match:
            discard(next_match)
    else:
        uncrown(tie.season)
    tie.winner = None
    tie.save(update_fields=["winner"])


def has_moved_on(fixture: Fixture) -> bool:
    """Whether the next round has gone too far for this tie to get another winner."""
    following = _next_after(fixture.tie)
    if fixture.season.status == Season.Status.RUNNING:
        following = following.exclude(fixture=None).exclude(fixture__status=Fixture.Status.OPEN)
    return following.exists()


def discard(fixture: Fixture) -> None:
    """Deletes a fixture, or only cancels it if a called-off match has left a log in it."""
    if fixture.matches.exists():
        Fixture.objects.filter(pk=fixture.pk).update(status=Fixture.Status.CANCELLED)
    else:
        fixture.delete()


def _next_after(tie: Tie) -> QuerySet[Tie]:
    slot, _ = next_place(tie.slot)
    return Tie.objects.filter(season=tie.season_id, round=tie.round + 1, slot=slot)


def _following(tie: Tie) -> Tie | None:
    return _next_after(tie).first()
