"""The addresses of a league's seasons, competitions, tables, fixtures and challenges."""

from django.urls import include, path

from pbbl.competition.views import (
    challenges,
    changes,
    corrections,
    manage,
    past_results,
    planning,
    public,
    setup,
)

season_pages = [
    path("", public.table, name="season"),
    path("matches/", public.fixtures, name="season_fixtures"),
    path("manage/draw/", planning.draw_a_season, name="draw"),
    path("manage/write/", planning.write, name="write_fixtures"),
    path("manage/dates/", planning.dates, name="dates"),
    path("manage/changes/", changes.changes, name="season_changes"),
    path("manage/play-offs/", changes.playoff_page, name="playoffs"),
    path("manage/results/", past_results.page, name="import_results"),
    path("manage/add/", setup.new, name="new_competition"),
    path("manage/start/", manage.start, name="start_season"),
    path("manage/close/", manage.close, name="close_season"),
    path("manage/reopen/", manage.reopen, name="reopen_season"),
]

one_competition = [
    path("", public.competition, name="competition"),
    path("manage/", setup.manage, name="manage_competition"),
    path("manage/dates/", planning.dates, name="competition_dates"),
    path("manage/changes/", changes.changes, name="competition_changes"),
    path("manage/remove/", setup.remove, name="remove_competition"),
]

one_stage = [
    path("", setup.edit_stage, name="edit_stage"),
    path("draw/", planning.draw_a_stage, name="draw_stage"),
    path("write/", planning.write, name="write_stage"),
    path("move-on/", setup.move_on, name="move_stage_on"),
]

one_match = [
    path("correct/review/", corrections.review, {"voiding": False}, name="review_correction"),
    path("void/", corrections.review, {"voiding": True}, name="review_void"),
]

urlpatterns = [
    path("matches/<id:fixture_id>/log/<id:match_id>/", include(one_match)),
    path("table/", public.table, name="table"),
    path("matches/", public.fixtures, name="fixtures"),
    path("matches/challenges/", challenges.page, name="challenges"),
    path("matches/challenges/<id:challenge_id>/", challenges.answer, name="answer_challenge"),
    path("seasons/manage/", manage.manage, name="manage_season"),
    path("seasons/manage/next/", manage.open_next, name="open_next_season"),
    path("seasons/<id:number>/", include(season_pages)),
    path("competitions/<id:competition_id>/", include(one_competition)),
    path("stages/<id:stage_id>/manage/", include(one_stage)),
    path("teams/<id:team_id>/retire/", changes.retire, name="retire_team"),
    path("teams/<id:team_id>/recall/", changes.recall, name="recall_team"),
]
