from django.urls import include, path

from matches.views import actions, console, pages

taps = [
    path("play/", actions.play, name="log_play"),
    path("whistle/", actions.whistle, name="whistle"),
    path("answer/", actions.answer, name="answer_prompt"),
    path("roll/", actions.roll_the_rest, name="roll_the_rest"),
    path("undo/", actions.undo, name="undo_event"),
    path("confirm/", actions.confirm, name="confirm_match"),
    path("cancel/", actions.cancel, name="cancel_match"),
]

urlpatterns = [
    path("<int:fixture_id>/", pages.match, name="match"),
    path("<int:fixture_id>/start/", pages.start, name="start_match"),
    path("<int:fixture_id>/poll/", console.poll, name="poll_match"),
    path("<int:fixture_id>/log/<int:match_id>/", include(taps)),
]
