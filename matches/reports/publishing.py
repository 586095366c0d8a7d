"""Writing a settled match up, and posting it."""

from datetime import datetime

from django.db.models import Count, Max

from matches.models import Fixture, Result
from pbbl.core.markdown import from_plain
from pbbl.leagues.models import League
from pbbl.press import posts
from pbbl.press.models import Post
from pbbl.rules.match.settlement import Settlement
from pbbl.rules.report import records, writer
from pbbl.rules.season.bracket import THIRD_PLACE
from stadiums.grounds import name_of

NEUTRAL_GROUND = "a neutral ground"


def write_up(fixture: Fixture, settlement: Settlement, at: datetime) -> writer.Report:
    league = fixture.season.league_id
    earlier = Result.objects.filter(fixture__season__league=league, at__lt=at).without_forfeits()
    found = earlier.aggregate(*(Max(key) for key in records.FIGURES), matches=Count("id"))
    bests = {key: found[f"{key}__max"] for key in records.FIGURES}
    leads_on = fixture.needs_a_winner and fixture.title != THIRD_PLACE
    competition = fixture.competition
    return writer.write(
        settlement,
        seed=fixture.pk,
        stage=fixture.title if leads_on else "",
        cup=competition.name if competition and not competition.is_main else "",
        ground=NEUTRAL_GROUND if fixture.neutral else name_of(fixture.home),
        records=records.broken(settlement, bests, found["matches"]),
    )


def subject_of(fixture: Fixture) -> str:
    return f"fixture-{fixture.pk}"


def post(league: League, result: Result) -> None:
    paragraphs = [f"**{from_plain(result.headline)}**", *map(from_plain, result.paragraphs)]
    competition = result.fixture.competition
    if competition and competition.shares_its_season:
        paragraphs.append(from_plain(f"{result.fixture.billing}."))
    published = posts.publish(
        league,
        Post.Kind.REPORT,
        subject_of(result.fixture),
        title=result.scoreline,
        text="\n\n".join(paragraphs),
        link=league.url("match", result.fixture_id),
        gist=paragraphs[0],
    )
    league.posts.filter(pk=published.pk).update(at=result.at)
