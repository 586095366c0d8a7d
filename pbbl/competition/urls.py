from django.urls import path

from pbbl.competition.views import manage, public

urlpatterns = [
    path("table/", public.table, name="table"),
    path("matches/", public.fixtures, name="fixtures"),
    path("seasons/<int:number>/", public.table, name="season"),
    path("seasons/<int:number>/matches/", public.fixtures, name="season_fixtures"),
    path("seasons/manage/", manage.manage, name="manage_season"),
    path("seasons/next/", manage.open_next, name="open_next_season"),
    path("seasons/<int:number>/draw/", manage.draw, name="draw"),
    path("seasons/<int:number>/start/", manage.start, name="start_season"),
    path("seasons/<int:number>/close/", manage.close, name="close_season"),
]
