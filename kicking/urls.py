"""The addresses of the kick board, both public and within a league."""

from django.urls import path

from kicking import views

urlpatterns = [
    path("", views.public_board, name="kick_board"),
    path("boot/", views.boot, name="boot_attack"),
]

league_urlpatterns = [
    path("", views.league_board, name="league_kick_board"),
    path("boot/", views.league_boot, name="league_boot_attack"),
    path("records/", views.kicking_records, name="kicking_records"),
    path("records/<id:number>/", views.kicking_records, name="season_kicking_records"),
]
