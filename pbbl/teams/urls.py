from django.urls import path

from pbbl.teams import views

urlpatterns = [
    path("teams/new/", views.new_team, name="new_team"),
    path("teams/<int:team_id>/ledger/", views.money, name="ledger"),
]
