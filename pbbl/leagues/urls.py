from django.urls import path

from pbbl.leagues import views

urlpatterns = [
    path("join/<slug:token>/", views.join, name="join"),
    path("members/", views.members, name="members"),
    path("members/<int:member_id>/role/", views.set_role, name="set_role"),
    path("invite/new/", views.make_invite, name="make_invite"),
    path("invite/revoke/", views.revoke_invite, name="revoke_invite"),
    path("details/", views.details, name="league_details"),
    path("log/", views.log, name="log"),
    path("jobs/retry/", views.retry_jobs, name="retry_jobs"),
]
