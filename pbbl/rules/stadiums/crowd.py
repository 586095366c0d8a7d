"""What a big home crowd does, whichever construction holds it."""

from pbbl.rules.dice import TWO_D6, chance_of_at_least
from pbbl.rules.hooks import Reminder
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.money import Item
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.stadiums.worth.outlook import HALVES, Outlook

COMES_BACK_ON = 5


def roar(match: MatchState, cause: str, *, target: int) -> None:
    """Offers the 2D6 by which the home team gains a re-roll for the half."""
    home = match.home
    prompt = Prompt(
        rule="roar",
        title="The home crowd",
        hint=f"{home.name} gain a re-roll for the half on {target}+.",
        side="home",
        cause=cause,
        dice=TWO_D6,
    )
    reply = match.offer(prompt)
    if reply and reply.total >= target:
        home.reroll_changes.append(Item("the home crowd", 1))
        match.credit("rerolls")
        match.note(reply, f"{home.name} gain a re-roll from the crowd.")
    elif reply:
        match.note(reply, f"{home.name} gain no re-roll from the crowd.")


def roar_reminder(source: str, *, target: int) -> Reminder:
    """Returns the reminder of the home crowd's roll for a re-roll."""
    return Reminder("half", source, f"Home gains a re-roll for the half on a 2D6 of {target}+.")


def roar_figure(outlook: Outlook, *, target: int) -> Figure:
    """Returns how many re-rolls the home crowd gives in a season."""
    return Figure(
        key="roar",
        label="Re-rolls from the home crowd, on average",
        value=outlook.in_a_season(HALVES * chance_of_at_least(target, TWO_D6)),
        unit="number",
        better="more",
        side="home",
        is_for_a_season=True,
    )
