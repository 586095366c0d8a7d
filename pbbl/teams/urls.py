"""The addresses that create, import and change teams and players."""

from django.urls import include, path

from pbbl.teams.views import (
    creator,
    identity,
    market,
    overrides,
    players,
    starting_kit,
    team_imports,
)

team_pages = [
    path("edit/", identity.edit, name="edit_team"),
    path("crest/", identity.crest, name="crest"),
    path("race/", identity.new_race, name="change_race"),
    path("hand-over/", identity.hand_over, name="hand_over"),
    path("hire/", market.hire, name="hire"),
    path("staff/<slug:asset>/", market.trade, name="trade"),
    path("free-skills/", starting_kit.free_skills, name="free_skills"),
    path("ledger/", market.money, name="ledger"),
    path("override/", overrides.team, name="override_team"),
]

player_pages = [
    path("edit/", players.edit, name="edit_player"),
    path("improve/", players.improve, name="improve"),
    path("improve/roll/", players.roll, name="roll_improvement"),
    path("improve/choose/", players.choose, name="choose_improvement"),
    path("hire/", market.take_on, name="take_on"),
    path("release/", market.release, name="release"),
    path("take-back/", market.take_back, name="take_back"),
    path("override/", overrides.player, name="override_player"),
]

urlpatterns = [
    path("teams/import/", team_imports.import_team, name="import_team"),
    path("teams/import/<id:team_import_id>/", team_imports.team_import, name="team_import"),
    path("members/<id:member_id>/remove/", identity.remove_member, name="remove_member"),
    path("teams/new/", creator.new_team, name="new_team"),
    path("teams/<id:team_id>/", include(team_pages)),
    path("players/<id:player_id>/", include(player_pages)),
]
