"""The addresses of a league's look, its own pages and its photos."""

from django.urls import path

from pbbl.club.views import look, pages, photos

urlpatterns = [
    path("look/", look.look, name="look"),
    path("logo/", look.logo, name="logo"),
    path("banner/", look.banner, name="banner"),
    path("pages/", pages.read, name="pages"),
    path("pages/new/", pages.write, name="write_page"),
    path("pages/<id:page_id>/", pages.read, name="page"),
    path("pages/<id:page_id>/edit/", pages.write, name="edit_page"),
    path("pages/<id:page_id>/remove/", pages.remove, name="remove_page"),
    path("photos/", photos.of_the_league, name="photos"),
    path("photos/<id:photo_id>/", photos.picture, {"is_small": False}, name="photo"),
    path("photos/<id:photo_id>/small/", photos.picture, {"is_small": True}, name="small_photo"),
    path("photos/<id:photo_id>/remove/", photos.remove, name="remove_photo"),
    path("matches/<id:fixture_id>/photos/", photos.of_a_match, name="match_photos"),
    path("teams/<id:team_id>/photos/", photos.of_a_team, name="team_photos"),
    path("players/<id:player_id>/photos/", photos.of_a_player, name="player_photos"),
]
