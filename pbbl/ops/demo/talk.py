"""What the demo's made-up people have written."""

from uuid import uuid4

from matches.queries import fixtures_of
from matches.services.talk import add_comment, tell_story
from pbbl.club.services.pages import write_page
from pbbl.leagues.models import Member
from pbbl.press.services.news import write_news

NEWS = """The new season is under way, with all eight teams in **one division**.

- Each round has a week. Play early if you can.
- Whoever left a stand's worth of matchsticks in the club room: they are behind the bar."""
STORY = """I had a plan. It was a *good* plan. It lasted until the first block dice.

The lads have been told that the ball is the **brown** thing."""

HOW_TO_JOIN = """This league is made up, so nobody can. In a real one, this page might say:

1. Come to a club night and watch a match.
2. Ask any coach for the invite link.
3. Make a team. It takes five minutes, and the painting can wait."""

CHARTER = """## At the table

- A die that leaves the table is rolled again.
- Whoever forgets the Stream buys the next round.

## Away from it

Agree a time by the Sunday before the deadline."""


def add_the_talk(commissioner: Member) -> None:
    write_news(by=commissioner, key=uuid4(), title="Welcome to Season 2", text=NEWS, is_pinned=True)
    write_page(by=commissioner, key=uuid4(), title="How to join", text=HOW_TO_JOIN)
    write_page(by=commissioner, key=uuid4(), title="The charter", text=CHARTER)
    fixture = fixtures_of(commissioner.league).filter(status="played").latest("result__at", "id")
    tell_story(by=fixture.home.coach, key=uuid4(), fixture=fixture, side="home", text=STORY)
    add_comment(by=fixture.away.coach, key=uuid4(), fixture=fixture, text="Same again next season?")
