"""What the demo's made-up people have written."""

from uuid import uuid4

from matches.queries import fixtures_of
from matches.services.talk import add_comment, tell_story
from pbbl.leagues.models import Member
from pbbl.press.services.news import write_news

NEWS = """The new season is under way, with all eight teams in **one division**.

- Each round has a week. Play early if you can.
- Whoever left a stand's worth of matchsticks in the club room: they are behind the bar."""
STORY = """I had a plan. It was a *good* plan. It lasted until the first block dice.

The lads have been told that the ball is the **brown** thing."""


def add_the_talk(commissioner: Member) -> None:
    write_news(by=commissioner, key=uuid4(), title="Welcome to Season 2", text=NEWS)
    fixture = fixtures_of(commissioner.league).filter(status="played").latest("result__at", "id")
    tell_story(by=fixture.home.coach, key=uuid4(), fixture=fixture, side="home", text=STORY)
    add_comment(by=fixture.away.coach, key=uuid4(), fixture=fixture, text="Same again next season?")
