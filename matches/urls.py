"""The addresses under a league's `matches/`."""

from django.urls import include, path

from matches.views import (
    actions,
    arranging,
    console,
    corrections,
    inducements,
    kicks,
    paper,
    polling,
    reports,
    rulings,
    starting,
)

one_match = [
    path("as-planned/", actions.hire_as_planned, name="hire_as_planned"),
    path("play/", actions.play, name="log_play"),
    path("kick/", kicks.log_kick, name="log_kick"),
    path("kick-off/", kicks.kick_off, name="kick_off"),
    path("take-back/", actions.take_back, name="take_back_tap"),
    path("dice/", actions.choose_dice, name="choose_dice"),
    path("whistle/", actions.whistle, name="whistle"),
    path("abandon/", actions.abandon, name="abandon_match"),
    path("answer/", actions.answer, name="answer_prompt"),
    path("inducements/<slug:side>/", inducements.shop, name="inducements"),
    path("roll/", actions.roll_the_rest, name="roll_the_rest"),
    path("undo/", actions.undo, name="undo_event"),
    path("confirm/", actions.confirm, name="confirm_match"),
    path("dispute/", actions.dispute, name="dispute_match"),
    path("call-off/", actions.call_off, name="call_off_match"),
    path("correct/", corrections.correct, name="correct_match"),
    path("correct/cancel/", corrections.drop, name="drop_correction"),
]

urlpatterns = [
    path("<id:fixture_id>/start/", starting.start, name="start_match"),
    path("<id:fixture_id>/screen/", console.big_screen, name="big_screen"),
    path("<id:fixture_id>/card.png", reports.card, name="match_card"),
    path("<id:fixture_id>/story/<slug:side>/", reports.story, name="tell_story"),
    path("<id:fixture_id>/comments/", reports.comment, name="add_comment"),
    path(
        "<id:fixture_id>/comments/<id:comment_id>/", reports.remove_comment, name="remove_comment"
    ),
    path("<id:fixture_id>/quick/", paper.quick_report, name="quick_report"),
    path("<id:fixture_id>/sheet.pdf", paper.sheet, name="match_sheet"),
    path("<id:fixture_id>/kick/", kicks.board, name="match_kick_board"),
    path("<id:fixture_id>/ruling/", rulings.rule_on, name="rule_on_fixture"),
    path("<id:fixture_id>/cancel/", rulings.cancel, name="cancel_fixture"),
    path("<id:fixture_id>/poll/", polling.poll, {"is_watching": False}, name="poll_match"),
    path("<id:fixture_id>/watch/", polling.poll, {"is_watching": True}, name="watch_match"),
    path("<id:fixture_id>/log/<id:match_id>/", include(one_match)),
    path("<id:fixture_id>/plan/<slug:side>/", inducements.plan, name="plan_inducements"),
    path("<id:fixture_id>/time/", arranging.offer, name="offer_times"),
    path("<id:fixture_id>/time/drop/", arranging.drop, name="drop_offers"),
    path("<id:fixture_id>/time/<id:time_id>/accept/", arranging.accept, name="accept_time"),
    path("<id:fixture_id>/time/<id:time_id>/call-off/", arranging.call_off, name="call_off_time"),
    path("times/", arranging.overview, name="match_times"),
    path("times/nudge/", arranging.nudge, name="nudge_coaches"),
]
