"""The addresses for moving a league in."""

from django.urls import path

from pbbl.moving_in import views

urlpatterns = [
    path("", views.index, name="moving_in"),
    path("imports/<id:import_id>/take-back/", views.take_back, name="take_back_import"),
    path("<slug:what>/", views.upload, name="move_in"),
]
