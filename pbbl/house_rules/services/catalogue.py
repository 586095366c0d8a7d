"""Changing a league's races, stars, inducements, skills, trophies and upgrades."""

from pbbl.core.digests import digest
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act, League
from pbbl.press.notifications import Kind, notify
from pbbl.rules.house import catalogue
from pbbl.rules.house.catalogue import Entry, EntryKind
from pbbl.rules.house.rule import Trophy
from pbbl.rules.house.updates import updates
from pbbl.rules.settings import OwnSkill, Rules
from pbbl.rules.teams.effects import Reprofiled
from pbbl.rules.words import counted
from pbbl.teams import journal, rosters
from pbbl.teams.models import Team
from pbbl.teams.permissions import frozen_because, team_for_ruling
from pbbl.teams.rule_changes import change_the_rules


def version_of(rules: Rules, kind: EntryKind, key: str) -> str:
    """Returns a digest of an entry as it is now, for its page to send back."""
    return digest([catalogue.entries(kind, rules).get(key), catalogue.is_banned(rules, kind, key)])


@once_per_key("save_catalogue_entry")
def save_entry(
    act: Act, *, kind: EntryKind, entry: Entry, is_banned: bool = False, shown: str | None = None
) -> None:
    """Saves an entry. With a `shown` version it replaces the one with its key, and is else new."""
    require_commissioner(act)
    rules = act.league.rules
    if shown is None:
        entry = _with_a_free_key(entry, kind, rules)
    elif shown != version_of(rules, kind, entry.key):
        raise Refused("This was changed after you opened the page. Save again to overrule that.")
    rules = catalogue.with_entry(rules, kind, entry)
    change_the_rules(act, catalogue.with_ban(rules, kind, entry.key, is_banned=is_banned))


def _with_a_free_key(entry: Entry, kind: EntryKind, rules: Rules) -> Entry:
    taken = rules.catalogue if kind == "upgrade" else catalogue.entries(kind, rules)
    if not isinstance(entry, OwnSkill | Trophy):
        return entry.but(key=catalogue.free_key(entry.name, taken))
    if entry.key in taken:  # Its name is its key.
        raise Refused(f"The league has a {kind} called {taken[entry.key].name} already.")
    return entry


@once_per_key("remove_catalogue_entry")
def remove_entry(act: Act, *, kind: EntryKind, entry: str) -> None:
    """Removes an entry of the league's own, or puts a core one back as it began."""
    require_commissioner(act)
    if kind == "upgrade":
        raise Refused("An upgrade can be withdrawn from sale, but not removed.")
    change_the_rules(act, catalogue.without_entry(act.league.rules, kind, entry))


def outdated_players(league: League) -> list[tuple[Team, dict[Reprofiled, str]]]:
    """Returns each team that has players whose positions have changed, with their updates."""
    teams = league.teams.filter(is_retired=False).order_by("name")
    found = {team: updates(roster) for team, roster in rosters.rosters_of(teams).items()}
    return [(team, outdated) for team, outdated in found.items() if outdated]


def digest_of_updates(outdated: list[tuple[Team, dict[Reprofiled, str]]]) -> str:
    return digest([(team, list(found)) for team, found in outdated])


@once_per_key("bring_players_up_to_date")
def bring_players_up_to_date(act: Act, *, shown: str) -> None:
    require_commissioner(act)
    league = act.league
    outdated = outdated_players(league)
    if shown != digest_of_updates(outdated):
        raise Refused("The players or their positions have changed since you looked. Check again.")
    for team, found in outdated:
        if reason := frozen_because(team):
            raise Refused(reason)
        rosters.apply(journal.begin_change(act, team_for_ruling(act, team)), list(found))
        notify(
            league,
            member_id=team.coach_id,
            kind=Kind.RULES,
            subject=f"act-{act.pk}-{team.pk}",
            text=f"Players of {team} are brought up to date. {' '.join(found.values())}",
            link=league.url("team", team.pk),
        )
    players = counted(sum(len(found) for _, found in outdated), "player")
    act.describe(f"Brought {players} up to date with their positions.", league.url("teams"))
