"""Every route of a league, with arguments that name real things."""

from django.urls import URLResolver, get_resolver, reverse

from stadiums.models import ContingentOffer
from stadiums.services.petitions import ask_for_reduction
from tests.support.cast import Cast, as_, ground


def _walk(patterns, parameters=()):
    for each in patterns:
        names = (*parameters, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from _walk(each.url_patterns, names)
        else:
            yield each, names


# The invite is the one league page that an outsider may open, and has its own tests.
LEAGUE_ROUTES = {
    pattern.name: (pattern.callback, parameters)
    for pattern, parameters in _walk(get_resolver().url_patterns)
    if "slug" in parameters and pattern.name != "join"
}


class BusyLeague(Cast):
    """The Orcs have one of everything that an address can name, and are in a match."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.bystander = self.add_team("Elves", "elf").coach
        self.buy(self.orcs, "floodlights", "terracing")
        played = self.match().kick_off()
        played.hurt("home", 2, "dead")
        self.played = played.finish()
        self.close_season()
        debt = ground(self.orcs).debts[0]
        offer = ContingentOffer.objects.filter(team=self.orcs).first()
        self.game = self.match().kick_off()
        petition = ask_for_reduction(
            **as_(self.orcs.coach), team=self.orcs, upgrade="trees", reason="x"
        )
        self.arguments = {
            "slug": self.slug,
            "team_id": self.orcs.pk,
            "member_id": self.orcs.coach_id,
            "debt_id": debt.id,
            "offer_id": offer.pk,
            "key": "trees",
            "petition_id": petition.pk,
            "number": self.season.number,
            "fixture_id": self.game.fixture.pk,
            "match_id": self.game.match.pk,
        }

    def address(self, name, **swapped):
        arguments = self.arguments | swapped
        return reverse(name, kwargs={each: arguments[each] for each in LEAGUE_ROUTES[name][1]})
