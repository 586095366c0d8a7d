"""New upgrades: proposed by a coach, and priced by the commissioner."""

from django.utils import timezone

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act
from pbbl.leagues.services.office import store_rules
from pbbl.press.posts import announce
from pbbl.rules.house.catalogue_checks import InUse, obstacle_to_changing
from pbbl.rules.house.holders import with_named_trophies
from pbbl.rules.money import gold
from pbbl.rules.stadiums.effects import Granted
from pbbl.rules.stadiums.ground import Grant, switched_off
from pbbl.rules.stadiums.inventions import MOST_INVENTIONS, InventedUpgrade, Invention
from pbbl.rules.stadiums.shop import reduced_by
from pbbl.rules.values import to_json
from pbbl.teams import journal
from pbbl.teams.models import Team
from pbbl.teams.permissions import team_as_coach
from stadiums import grounds
from stadiums.models import Idea, Petition
from stadiums.services.catalogue import require_free_name
from stadiums.services.petitions import decide, fresh_waiting, tell_the_coach

RULES_HAVE_CHANGED = "Its rules have changed since you opened the page. Read them again."


@once_per_key("propose_idea", returns=Idea)
def propose_idea(act: Act, *, team: Team, proposal: Invention) -> Idea:
    team = team_as_coach(act, team)
    rules = act.league.rules
    if reason := switched_off(InventedUpgrade(proposal, rules), rules):
        raise Refused(reason)
    require_free_name(rules, proposal)
    idea = team.ideas.create(proposal=to_json(proposal))
    act.describe(f"{team} proposed a new upgrade: {proposal}.", act.league.url("idea", idea.pk))
    return idea


@once_per_key("accept_idea")
def accept_idea(act: Act, *, idea: Idea, upgrade: Invention, reduction: int, note: str) -> None:
    """Adds an idea to the catalogue, as edited and priced in `upgrade`.

    Its inventor is granted `reduction` per cent off. `upgrade` has the rules that were shown.
    """
    require_commissioner(act, idea.team.league_id)
    league = act.league
    team, idea = fresh_waiting(act, idea)
    rules = league.rules
    upgrade = upgrade.but(key=f"idea-{idea.pk}")
    if reason := switched_off(InventedUpgrade(upgrade, rules), rules):
        raise Refused(reason)
    require_free_name(rules, upgrade)
    if len(rules.inventions) >= MOST_INVENTIONS:
        raise Refused(f"A league holds {MOST_INVENTIONS} upgrades of its own at most.")
    if upgrade.rules != idea.as_proposed.rules:
        raise Refused(RULES_HAVE_CHANGED)
    changed = with_named_trophies(rules.but(inventions=(*rules.inventions, upgrade)))
    if obstacle := obstacle_to_changing(rules, changed, InUse()):
        raise Refused(obstacle)
    store_rules(league, changed)
    summary = f"{upgrade} joins the catalogue at {gold(upgrade.price)}"

    price = reduced_by(upgrade.price, reduction)
    if price < upgrade.price and not team.is_retired:
        petition = team.petitions.create(
            upgrade=upgrade.key,
            reason="It was our idea.",
            status=Petition.Status.GRANTED,
            price=price,
            decided_by=act.by,
            decided_at=timezone.now(),
        )
        grant = Granted(Grant(petition.grant_id, upgrade.key, price))
        grounds.apply(journal.begin_change(act, team), [grant])
        summary += f", or {gold(price)} for {team}"
    idea.upgrade = upgrade.key
    decide(idea, Petition.Status.GRANTED, by=act.by, note=note)
    act.describe(f"{summary}.", league.url("idea", idea.pk))
    tell_the_coach(act, team)
    text = f"{' '.join(changed.catalogue[upgrade.key].effect.split())} It was the idea of {team}."
    announce(
        league, subject=upgrade.key, title=f"New in the shop: {upgrade}", text=text, link=act.link
    )


@once_per_key("refuse_idea")
def refuse_idea(act: Act, *, idea: Idea, note: str) -> None:
    team, idea = fresh_waiting(act, idea)
    decide(idea, Petition.Status.REFUSED, by=act.by, note=note)
    act.describe(f"Refused the idea of {team}: {idea}.", act.league.url("idea", idea.pk))
    tell_the_coach(act, team)
