from django.urls import path

from pbbl.leagues.views import found
from pbbl.site.views import home, league, teams

urlpatterns = [
    path("", home.home, name="home"),
    path("arrive/", home.arrive, name="arrive"),
    path("leagues/new/", found, name="found_league"),
    path("site/", home.site_settings, name="site_settings"),
]

league_urlpatterns = [
    path("", league.front_page, name="league"),
    path("inbox/", league.inbox, name="inbox"),
    path("teams/", teams.teams, name="teams"),
    path("teams/mine/", teams.my_team, name="my_team"),
    path("teams/<int:team_id>/", teams.team, name="team"),
]
