from django.urls import path

from pbbl.leagues.views import joining
from pbbl.site.views import grounds, home, league, teams

urlpatterns = [
    path("", home.home, name="home"),
    path("arrive/", home.arrive, name="arrive"),
    path("leagues/new/", joining.found, name="found_league"),
    path("accounts/new-password/<str:secret>/", joining.new_password, name="new_password"),
    path("site/", home.site_settings, name="site_settings"),
]

league_urlpatterns = [
    path("", league.front_page, name="league"),
    path("inbox/", league.inbox, name="inbox"),
    path("teams/", teams.teams, name="teams"),
    path("grounds/", grounds.grounds, name="grounds"),
    path("teams/<id:team_id>/ground/", grounds.ground, name="ground"),
    path("teams/mine/", teams.my_team, name="my_team"),
    path("teams/<id:team_id>/", teams.team, name="team"),
    path("teams/<id:team_id>/undo/<id:change_id>/", teams.undo, name="undo_change"),
    path("players/<id:player_id>/", teams.player, name="player"),
]
