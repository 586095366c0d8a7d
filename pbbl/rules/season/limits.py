"""A competition's limits on who may enter, and on who may meet. A commissioner can waive each."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbbl.rules.money import gold
from pbbl.rules.values import Value
from pbbl.rules.words import counted


class Limits(Value, omit_defaults=True):
    """A limit of 0 is none."""

    teams_a_coach: int = 0
    teams_a_race: int = 0
    new_teams_only: bool = False
    value_cap: int = 0
    matches: int = 0
    matches_a_week: int = 0
    meetings: int = 0
    before_a_rematch: int = 0
    to_qualify: int = 0


class Candidate(Value):
    """A team, as the limits on entry see it."""

    name: str
    coach: str
    coach_id: int
    race: str
    has_played: bool
    value: int


class Campaign(Value):
    """One team's matches in a competition, each as its opponent's id."""

    team: int
    name: str
    played: tuple[int, ...] = ()  # The oldest first.
    arranged: tuple[int, ...] = ()


def obstacles_to_entering(
    limits: Limits, newcomers: Sequence[Candidate], entered: Sequence[Candidate] = ()
) -> Iterator[str]:
    """Yields each reason why those teams cannot join the ones that are entered."""
    everyone = [*entered, *newcomers]
    coaches = Counter(each.coach_id for each in everyone)
    races = Counter(each.race for each in everyone)
    for team in newcomers:
        if 0 < limits.teams_a_coach < coaches[team.coach_id]:
            most = counted(limits.teams_a_coach, "team")
            yield f"A coach may enter {most}, and {team.coach} has more."
        if 0 < limits.teams_a_race < races[team.race]:
            yield f"Only {counted(limits.teams_a_race, f'{team.race} team')} may enter."
        if limits.new_teams_only and team.has_played:
            yield f"Only new teams may enter, and {team.name} have played."
        if 0 < limits.value_cap < team.value:
            cap = gold(limits.value_cap)
            yield f"{team.name} are worth {gold(team.value)}, and the cap is {cap}."


def obstacle_to_meeting(limits: Limits, one: Campaign, other: Campaign) -> str:
    """Returns why those two cannot arrange another match, or "" if they can."""
    for own, opponent in ((one, other), (other, one)):
        matches = own.played + own.arranged
        if 0 < limits.matches <= len(matches):
            most = counted(limits.matches, "match", "matches")
            return f"A team has {most} at most, and {own.name} have theirs."
        if 0 < limits.meetings <= matches.count(opponent.team):
            return f"Two teams meet {counted(limits.meetings, 'time')} at most."
        if limits.before_a_rematch and opponent.team in own.arranged:
            return f"{own.name} and {opponent.name} have a match to play already."
        if opponent.team in own.played:
            since = own.played[::-1].index(opponent.team)
            if since < limits.before_a_rematch:
                more = counted(limits.before_a_rematch - since, "more match", "more matches")
                return f"{own.name} must play {more} before they meet {opponent.name} again."
    return ""


def obstacle_this_week(limits: Limits, name: str, matches: int) -> str:
    """Returns why a team with that many matches since Monday cannot start another, or ""."""
    if 0 < limits.matches_a_week <= matches:
        most = counted(limits.matches_a_week, "match", "matches")
        return f"A team plays {most} a week at most, and {name} have had theirs since Monday."
    return ""


def obstacle_to_coaching(most: int, coach: str, teams: int) -> str:
    """Returns why a coach with that many teams in the league cannot have another, or ""."""
    if 0 < most <= teams:
        return (
            f"A coach has {counted(most, 'team')} at most in this league, and {coach} has "
            f"{teams}. Retire one, or ask a commissioner to do it for you."
        )
    return ""


def in_words(limits: Limits) -> Iterator[str]:
    """Yields a sentence for each limit."""
    if limits.teams_a_coach:
        yield f"{counted(limits.teams_a_coach, 'team')} a coach."
    if limits.teams_a_race:
        yield f"{counted(limits.teams_a_race, 'team')} of each race."
    if limits.new_teams_only:
        yield "New teams only."
    if limits.value_cap:
        yield f"A team value of {gold(limits.value_cap)} at most, on entry."
    if limits.meetings:
        yield f"Two teams meet {counted(limits.meetings, 'time')} at most."
    for count, ending in (
        (limits.matches, "at most"),
        (limits.matches_a_week, "a week at most"),
        (limits.before_a_rematch, "against others before a rematch"),
        (limits.to_qualify, "to qualify"),
    ):
        if count:
            yield f"{counted(count, 'match', 'matches')} {ending}."
