from datetime import date, timedelta

from tests.browser import steps
from tests.support.browsing import sees, tap


def offer(page, button, days):
    tap(page, button)
    day = date.today() + timedelta(days=days)
    page.get_by_label("Day and time").fill(f"{day}T19:30")
    page.get_by_label("Where").fill("The club")
    return f"{day:%A} {day.day} {day:%B}, 19:30"


def test_two_phones_agree_a_time_move_it_and_start_with_a_planned_inducement(staged):
    reds, blues, _ = staged("a_fixture")

    # Their offers cross, and then one is withdrawn while the other coach is looking at it.
    offer(reds, "Offer times", days=3)
    first = offer(blues, "Offer times", days=4)
    tap(reds, "Send the offer")
    tap(blues, "Send the offer")
    sees(blues, "Reds offer")
    reds.reload()
    tap(reds, "Withdraw the offer")
    sees(reds, "is withdrawn")
    tap(blues, "Accept")
    sees(blues, "is no longer on offer")
    tap(reds, "Accept")
    sees(reds, first)

    blues.reload()
    moved = offer(blues, "Move it", days=6)
    tap(blues, "Send the offer")
    sees(blues, first)
    tap(reds, "Home")
    sees(reds, "Blues ask to move your match")
    tap(reds, "Answer")
    tap(reds, "Accept")
    sees(reds, moved)

    tap(blues, "Plan them")
    tap(blues, "More: Bribes")
    tap(blues, "Save the plan")
    sees(blues, "Bribes, for 100k")

    tap(reds, "Start the match")
    tap(blues, "I roll real dice")
    steps.answer(blues, "The weather", "7")
    tap(blues, "Skip this step")
    sees(reds, "Inducements for Blues")
    assert not reds.get_by_text("Hire as planned").count()
    tap(blues, "Hire as planned")
    sees(reds, "Blues hire Bribes")
