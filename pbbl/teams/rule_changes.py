"""The one way in which a league's own rules and catalogue are changed."""

from pbbl.core.refusals import Refused
from pbbl.leagues.models import Act, League
from pbbl.leagues.services.office import store_rules
from pbbl.press.notifications import Kind, notify
from pbbl.rules.house.catalogue_checks import InUse, obstacle_to_changing
from pbbl.rules.house.changes import changes
from pbbl.rules.settings import Rules
from pbbl.rules.words import key_from
from pbbl.teams import rosters, trophies
from pbbl.teams.models import Player

_MOST_LOGGED = 20  # Changes in one line of the log.


def change_the_rules(act: Act, rules: Rules) -> None:
    """Checks and stores the league's new rules, logs what differs, and tells its members."""
    league = act.league
    old = league.rules
    if obstacle := obstacle_to_changing(old, rules, in_use(league)):
        raise Refused(obstacle)
    store_rules(league, rules)
    if old.own_races != rules.own_races:
        rosters.follow_the_catalogue(league)
    found = changes(old, rules)
    if not found:
        return
    summary = " ".join(found[:_MOST_LOGGED])
    if len(found) > _MOST_LOGGED:
        summary += f" And {len(found) - _MOST_LOGGED} more."
    act.describe(summary, league.url("rule_book"))
    for member in league.roll_call().exclude(pk=act.by_id or 0).filter(user__isnull=False):
        notify(
            league,
            member_id=member.pk,
            kind=Kind.RULES,
            subject=f"act-{act.pk}",
            text=f"The rules have changed. {summary}",
            link=act.link,
        )


def in_use(league: League) -> InUse:
    players = Player.objects.filter(team__league=league).exclude(status=Player.UNSIGNED)
    with_their_teams = players.filter(status__in=["active", "journeyman"])
    positions = with_their_teams.values_list("team__race_key", "position__key").distinct()
    races = set(league.teams.values_list("race_key", flat=True))
    races |= {each.as_roster().race_key for each in league.team_imports.filter(team=None)}
    skills = set()
    if league.rules.own_skills:
        skills = {skill for row in with_their_teams for skill in row.as_value().skills}
    return InUse(
        races=frozenset(races),
        positions=frozenset((race, str(key)) for race, key in positions),
        skills=frozenset(skills),
        trophies=frozenset(key_from(win.won.name) for win in trophies.wins_in(league)),
    )
