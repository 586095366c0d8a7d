"""Tags that put a league's own rules and bounties into words, on any app's page."""

from collections.abc import Iterator

from django import template
from django.db.models import Q, QuerySet

from matches.models import Fixture, Match
from pbbl.house_rules.models import Bounty
from pbbl.rules.house import bounties, checks, odds, sentences
from pbbl.rules.house.grammar import IN_A_MATCH
from pbbl.rules.house.holders import holders
from pbbl.rules.match.settlement import Settlement
from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.sides import other

register = template.Library()
register.filter("in_words", sentences.sentence)
register.filter("average_gold", odds.average_in_words)
register.simple_tag(checks.warnings, name="warnings_of")


@register.simple_tag
def own_rules_at(fixture: Fixture, rules: Rules) -> list[str]:
    """The rules of the league and of its competition that a match will play, and any bounties."""
    key = fixture.competition.key if fixture.competition else None
    found = [
        f"{holder.label_of(rule)}. {sentences.sentence(rule, rules)}"
        for holder in holders(rules)
        if holder.kind == "league" or (holder.kind, holder.key) == ("competition", key)
        for when in IN_A_MATCH
        for rule in holder.at(when)
    ]
    if rules.bounties != "off":
        wanted = _staked_on(fixture).filter(status=Bounty.Status.OPEN)
        found += (f"{each}: {gold(each.amount)}." for each in wanted)
    return found


@register.simple_tag
def bounties_earned(match: Match, settlement: Settlement, rules: Rules) -> list[str]:
    """A sentence for each bounty that the match earns."""
    if rules.bounties == "off":
        return []
    return list(_earned(match, settlement))


def _earned(match: Match, settlement: Settlement) -> Iterator[str]:
    at_stake = Q(status=Bounty.Status.OPEN) | Q(earned_in=match)
    for bounty in _staked_on(match.fixture).filter(at_stake, act__lt=match.started_by_id):
        side = match.fixture.side_of(bounty.player.team)
        for each in settlement.side(side).performances:
            is_his = each.player == bounty.player.key
            if is_his and bounties.is_earned(each, counts_injuries=bounty.counts_injuries):
                winners = settlement.side(other(side)).name
                yield f"{winners} collect the bounty of {gold(bounty.amount)} on {bounty.player}."


def _staked_on(fixture: Fixture) -> QuerySet[Bounty]:
    teams = [fixture.home_id, fixture.away_id]
    own = Bounty.objects.filter(season=fixture.season_id, player__team__in=teams)
    return own.select_related("player__team").order_by("id")
