"""A report for other places: as Markdown, as BBCode, and as a picture for a link's card."""

from collections.abc import Iterable

from matches.models import Fixture, Result, Story
from pbbl.core.markdown import from_plain, to_plain, without_mentions
from pbbl.documents.cards import CHALK, GOLD, WIDE, Card
from pbbl.leagues.models import League
from pbbl.teams.crests import draw_crest


def _occasion(result: Result) -> str:
    return f"{result.scoreline} ({result.fixture.occasion})"


def as_markdown(result: Result, stories: Iterable[Story], url: str) -> str:
    title, score, *paragraphs = map(
        from_plain, (result.headline, _occasion(result), *result.paragraphs)
    )
    lines = [f"## {title}", f"**{score}**", *paragraphs]
    for story in stories:
        lines += [f"### As {from_plain(story.team.name)} tell it", story.text]
    return without_mentions("\n\n".join(lines)) + f"\n\n[The full report]({url})"


def as_bbcode(result: Result, stories: Iterable[Story], url: str) -> str:
    def plain(text: str) -> str:
        # BBCode has no escape. A space of no width keeps brackets from being read as a tag.
        return without_mentions(text.replace("[", "[\u200b"))

    lines = [f"[b]{plain(result.headline)}[/b]", f"[i]{plain(_occasion(result))}[/i]"]
    lines += map(plain, result.paragraphs)
    for story in stories:
        lines += [f"[b]As {plain(story.team.name)} tell it[/b]", plain(to_plain(story.text))]
    return "\n\n".join([*lines, f"[url={url}]The full report[/url]"])


def as_card(fixture: Fixture, league: League) -> Card:
    """Draws the score and the headline, or before the match the agreed time."""
    if fixture.status == Fixture.Status.PLAYED:
        score = f"{fixture.result.home_score}–{fixture.result.away_score}"
        headline = fixture.result.headline
    else:
        score = "v"
        headline = league.time_in_words(fixture.agreed_time) if fixture.agreed_time else "Preview"
    width, height = WIDE
    middle = width // 2
    card = Card(WIDE, league.palette.turf)
    card.mow()
    card.pen.rectangle((0, height - 130, width, height), league.palette.night)
    eyebrow = f"{league} · {fixture.season} · {fixture.billing}"
    card.write(eyebrow, at=(middle, 58), size=34, width=width - 100, fill=GOLD)
    card.write(score, at=(middle, 245), size=190, width=440, fill=CHALK)
    for team, x in ((fixture.home, 250), (fixture.away, width - 250)):
        draw_crest(card, team, at=(x, 245))
        card.write(team.name, at=(x, 415), size=48, width=460, fill=CHALK)
    card.write(headline, at=(middle, height - 65), size=46, width=width - 80, fill=CHALK)
    return card
