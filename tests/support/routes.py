"""Every route of a league, with arguments that name real things."""

from io import BytesIO

from django.urls import URLResolver, get_resolver, reverse
from PIL import Image

from pbbl.competition.services.challenges import challenge
from pbbl.teams.services.identity import edit_team
from stadiums.models import ContingentOffer
from stadiums.services.ideas import propose_idea
from stadiums.services.petitions import ask_for_reduction
from tests.support.cast import Cast, as_, ground, numbered
from tests.support.values import MOAT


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


TEXT_ROUTES = [name for name in LEAGUE_ROUTES if name not in ("crest", "match_sheet")]


class BusyLeague(Cast):
    """The Orcs have one of everything that an address can name, and are in a match."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        elves = self.add_team("Elves", "elf")
        self.bystander = elves.coach
        picture = BytesIO()
        Image.new("RGB", (9, 9)).save(picture, "WEBP")
        look = {"name": "Orcs", "colour": "#112233", "trim": "#ffffff", "story": "Waaagh."}
        edit_team(**as_(self.orcs.coach), team=self.orcs, crest=picture.getvalue(), **look)
        self.buy(self.orcs, "floodlights", "terracing")
        played = self.match().kick_off()
        played.hurt("home", 2, "dead")
        self.played = played.finish()
        self.of_the_played_match = {"fixture_id": played.fixture.pk, "match_id": played.match.pk}
        self.close_season()
        debt = ground(self.orcs).debts[0]
        offer = ContingentOffer.objects.filter(team=self.orcs).first()
        self.game = self.match().kick_off()
        petition = ask_for_reduction(
            **as_(self.orcs.coach), team=self.orcs, upgrade="trees", reason="x"
        )
        offered = challenge(
            **as_(self.bystander), challenger=elves, opponent=self.orcs, at_home=True
        )
        self.arguments = {
            "player_id": numbered(self.orcs, 1).pk,
            "change_id": self.orcs.changes.last().pk,
            "challenge_id": offered.pk,
            "asset": "rerolls",
            "piece": 1,
            "idea_id": propose_idea(**as_(self.orcs.coach), team=self.orcs, proposal=MOAT).pk,
            "slug": self.slug,
            "team_id": self.orcs.pk,
            "member_id": self.orcs.coach_id,
            "debt_id": debt.id,
            "offer_id": offer.pk,
            "key": "trees",
            "side": "home",
            "petition_id": petition.pk,
            "number": self.season.number,
            "fixture_id": self.game.fixture.pk,
            "match_id": self.game.match.pk,
        }

    def address(self, name, **swapped):
        arguments = self.arguments | swapped
        return reverse(name, kwargs={each: arguments[each] for each in LEAGUE_ROUTES[name][1]})
