"""A request with no reader, for drawing the live match that all its spectators share."""

from django.contrib.auth.models import AnonymousUser
from django_htmx.middleware import HtmxDetails

from pbbl.leagues.access import LeagueRequest


class ForNobody(LeagueRequest):
    def __init__(self, asked: LeagueRequest) -> None:
        super().__init__()
        self.method = "GET"
        self.path = asked.path
        self.league = asked.league
        self.user = AnonymousUser()
        self.member = None
        self.htmx = HtmxDetails(self)
