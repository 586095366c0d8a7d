from django.urls import include, path

from kicking import urls as kicking
from pbbl.api import docs
from pbbl.api.v1 import api
from pbbl.site import urls as site

handler400 = "pbbl.site.views.bad_requests.bad_request"

league_pages = [
    path("matches/", include("matches.urls")),  # First, as polls are most of all requests.
    path("", include(site.league_urlpatterns)),
    path("", include("pbbl.leagues.urls")),
    path("", include("pbbl.press.urls")),
    path("", include("pbbl.teams.urls")),
    path("", include("stadiums.urls")),
    path("", include("pbbl.competition.urls")),
    path("", include("pbbl.house_rules.urls")),
    path("", include("pbbl.club.urls")),
    path("manage/moving-in/", include("pbbl.moving_in.urls")),
    path("kick/", include(kicking.league_urlpatterns)),
]

urlpatterns = [
    path("", include(site.urlpatterns)),
    path("", include("pbbl.ops.urls")),
    path("kick/", include(kicking.urlpatterns)),
    path("api/v1/docs", docs.page, name="api_docs"),
    path("api/v1/", api.urls),
    path("accounts/", include("pbbl.accounts.urls")),
    path("l/<slug:slug>/", include(league_pages)),
]

handler500 = "pbbl.site.not_saved.server_error"
