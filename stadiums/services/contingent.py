"""Offering the Graveyard and the Snotlings, and the answers."""

from collections.abc import Sequence

from django.db.models import QuerySet

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_league
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, notify, take_back
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.contingent import SeasonRecord, claims
from pbbl.rules.stadiums.effects import Built
from pbbl.rules.stadiums.ground import Piece
from pbbl.rules.values import from_json
from pbbl.teams import journal
from pbbl.teams.models import Change, Team
from pbbl.teams.permissions import team_to_change
from stadiums import grounds
from stadiums.models import ContingentOffer
from stadiums.queries import obstacle_to_answering, offer_deadline


@once_per_key("make_offers")
def make_offers(act: Act, *, season: Season, records: Sequence[SeasonRecord]) -> None:
    require_league(act, season.league_id)
    rules = from_json(Rules, season.final_rules)
    made = []
    for claim in claims(records, rules):
        if offer := _offer(season, claim.upgrade, claim.teams, claim.reason):
            made.append(f"{rules.catalogue[claim.upgrade]} offered to {offer.team}.")
    act.describe(" ".join(made), act.league.url("season", season.number))


@once_per_key("answer_offer")
def answer_offer(act: Act, *, offer: ContingentOffer, accept: bool) -> None:
    team = team_to_change(act, offer.team)
    offer = fresh(offer)
    if offer.status != ContingentOffer.Status.OPEN:
        raise Refused(f"That offer was already {offer.status}.")
    if obstacle := obstacle_to_answering(offer.upgrade, act.league.rules):
        raise Refused(obstacle)
    if accept:
        take_back([team.coach_id], _subject(offer))
        offer.status = ContingentOffer.Status.ACCEPTED
        offer.save()
        piece = Piece(grounds.ground_of(team).next_number, offer.upgrade)
        grounds.apply(journal.begin_change(act, team, Change.Undo.PASSES_OVER), [Built(piece)])
    else:
        _decline(offer, pass_on=True)
    upgrade = act.league.rules.catalogue[offer.upgrade]
    act.describe(f"{team} {offer.status} {upgrade}.", act.league.url("ground", team.pk))


def teams_in_line(season: Season) -> dict[str, tuple[int, ...]]:
    """Returns, by upgrade, the ids of the teams in line for it when the season closed."""
    newest_first = season.contingent_offers.order_by("-id")
    return {offer.upgrade: (offer.team_id, *offer.next_in_line) for offer in newest_first}


def lapse_offers(offers: QuerySet[ContingentOffer], *, pass_on: bool) -> None:
    """Declines those of the offers that are still unanswered."""
    for offer in list(offers.filter(status=ContingentOffer.Status.OPEN)):
        _decline(offer, pass_on=pass_on)


def _decline(offer: ContingentOffer, *, pass_on: bool) -> None:
    offer.status = ContingentOffer.Status.DECLINED
    offer.save()
    take_back([offer.team.coach_id], _subject(offer))
    if pass_on:
        _offer(offer.season, offer.upgrade, offer.next_in_line, offer.reason)


def _offer(
    season: Season, upgrade: str, teams: Sequence[int], reason: str
) -> ContingentOffer | None:
    """Offers the upgrade to the first of the teams that has not retired."""
    staying = Team.objects.filter(pk__in=teams, is_retired=False).in_bulk()
    if not staying:
        return None
    first, *rest = (team for team in teams if team in staying)
    offer = season.contingent_offers.create(
        upgrade=upgrade, team=staying[first], next_in_line=rest, reason=reason
    )
    league = season.league
    if not obstacle_to_answering(upgrade, league.rules):
        deadline = offer_deadline(league.current_season())
        text = f"{offer.team} are offered {league.rules.catalogue[upgrade]}, free. {deadline}"
        link = league.url("bills", first)
        notify(
            league,
            member_id=offer.team.coach_id,
            kind=Kind.OFFER,
            subject=_subject(offer),
            text=text,
            link=link,
        )
    return offer


def _subject(offer: ContingentOffer) -> str:
    return f"offer-{offer.pk}-"
