"""The addresses of a league's members, settings, log and API tokens."""

from django.urls import path

from pbbl.leagues.views import members, office, tokens

urlpatterns = [
    path("members/", members.members, name="members"),
    path("members/<id:member_id>/contact/", members.contact, name="contact"),
    path("members/<id:member_id>/role/", members.set_role, name="set_role"),
    path("members/<id:member_id>/password-link/", members.password_link, name="password_link"),
    path("invite/new/", members.make_invite, name="make_invite"),
    path("invite/revoke/", members.revoke_invite, name="revoke_invite"),
    path("details/", office.details, name="league_details"),
    path("settings/", office.rule_settings, name="settings"),
    path("log/", office.log, name="log"),
    path("follow/tokens/", tokens.page, name="api_tokens"),
    path("follow/tokens/<id:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("jobs/retry/", office.retry_jobs, name="retry_jobs"),
]
