"""Every route, with arguments that name real things."""

from io import BytesIO
from uuid import uuid4

from django.urls import URLResolver, get_resolver, reverse
from PIL import Image

from matches.services.arranging import offer_times
from matches.services.talk import add_comment
from pbbl.club.preparing import prepared
from pbbl.club.services.look import change_look
from pbbl.club.services.pages import write_page
from pbbl.club.services.photos import add_photo
from pbbl.competition.services.challenges import challenge
from pbbl.leagues.password_links import secret_for
from pbbl.press.models import FeedKey
from pbbl.press.services.news import write_news
from pbbl.rules.house.rule import Effect, HouseRule
from pbbl.teams.services.identity import edit_team
from pbbl.teams.services.team_imports import bring_in_team
from stadiums.models import ContingentOffer
from stadiums.services.ideas import propose_idea
from stadiums.services.petitions import ask_for_reduction
from tests.support.cast import Cast, Game, as_, ground, in_days, numbered, roster
from tests.support.values import MOAT


def _walk(patterns, parameters=(), namespace=None):
    for each in patterns:
        names = (*parameters, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from _walk(each.url_patterns, names, each.namespace or namespace)
        else:
            yield each.name, names, namespace


EVERY_ROUTE = list(_walk(get_resolver().url_patterns))
ROUTES = {name: (parameters, namespace) for name, parameters, namespace in EVERY_ROUTE}


# The invite is the one league page that an outsider may open, and has its own tests.
LEAGUE_ROUTES = {
    name: parameters
    for name, parameters, namespace in EVERY_ROUTE
    if "slug" in parameters and name != "join" and not namespace
}


_FILES = (
    "crest",
    "upgrade_picture",
    "logo",
    "banner",
    "photo",
    "small_photo",
    "league_card",
    "player_card",
    "league_manifest",
    "workbook",
    "download_pack",
    "match_card",
    "match_sheet",
    "roster_sheet",
    "calendar_feed",
    "team_calendar_feed",
)
TEXT_ROUTES = [name for name in LEAGUE_ROUTES if name not in _FILES]


OF_A_REPORT = (
    *("match_card", "match_photos", "tell_story", "add_comment", "remove_comment"),
    *("correct_match", "drop_correction", "review_correction", "review_void"),
)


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
        pictures = {"logo": picture.getvalue(), "banner": picture.getvalue()}
        change_look(**as_(self.commissioner), colour="#aa2211", **pictures)
        photo = prepared(picture.getvalue())
        add_photo(**as_(self.orcs.coach), subject=self.orcs, photo=photo, caption="Painted.")
        page = write_page(**as_(self.commissioner), title="Charter", text="Be *kind*.")
        self.buy(self.orcs, "floodlights", "terracing")
        played = self.match().kick_off()
        played.hurt("home", 2, "dead")
        self.played = played.finish()
        self.of_the_played_match = {"fixture_id": played.fixture.pk, "match_id": played.match.pk}
        self.close_season()
        debt = ground(self.orcs).debts[0]
        offer = ContingentOffer.objects.filter(team=self.orcs).first()
        fixture = self.fixture()
        offer_times(**as_(self.humans.coach), fixture=fixture, times=[in_days(3)], place="The Club")
        self.game = Game(fixture).kick_off()
        petition = ask_for_reduction(
            **as_(self.orcs.coach), team=self.orcs, upgrade="trees", reason="x"
        )
        offered = challenge(
            **as_(self.bystander), challenger=elves, opponent=self.orcs, at_home=True
        )
        post = write_news(**as_(self.commissioner), title="News", text="Of the *league*.")
        add_comment(**as_(self.orcs.coach), fixture=played.fixture, text="Good game.")
        rule = HouseRule("after", "both", (Effect("say", subject="Shake hands."),), name="Manners")
        self.set_rules(league_rules=(rule,), bounties="kills")
        self.arguments = {
            "competition_id": self.competition.pk,
            "stage_id": self.stage.pk,
            "time_id": fixture.times.get().pk,
            "page_id": page.pk,
            "photo_id": self.league.photos.get().pk,
            "what": "results",
            "import_id": self.league.imports.create(act=self.league.acts.last(), kind="careers").pk,
            "holder": "league",
            "fingerprint": rule.fingerprint,
            "kind": "race",
            "entry": "orc",
            "news_id": post.subject.removeprefix("news-"),
            "post_id": post.pk,
            "comment_id": played.fixture.comments.get().pk,
            "notification_id": self.orcs.coach.notifications.first().pk,
            "of": "teams",
            "chapter": "homefield",
            "token_id": self.orcs.coach.api_tokens.create(name="Bot", digest=self.slug).pk,
            "team_import_id": bring_in_team(
                **as_(self.orcs.coach),
                name="Veterans",
                roster=roster(self.orcs),
                treasury=0,
                source="x",
            ).pk,
            "token": FeedKey.objects.create(member=self.bystander).token,
            "player_id": numbered(self.orcs, 1).pk,
            "change_id": self.orcs.changes.last().pk,
            "challenge_id": offered.pk,
            "asset": "rerolls",
            "piece": 1,
            "idea_id": propose_idea(
                **as_(self.orcs.coach), team=self.orcs, proposal=MOAT.but(rules=(rule,))
            ).pk,
            "slug": self.slug,
            "address": self.slug,
            "team_id": self.orcs.pk,
            "member_id": self.orcs.coach_id,
            "debt_id": debt.id,
            "bill_id": self.orcs.bills.first().pk,
            "offer_id": offer.pk,
            "key": "trees",
            "side": "home",
            "petition_id": petition.pk,
            "number": self.season.number,
            "fixture_id": self.game.fixture.pk,
            "match_id": self.game.match.pk,
        }

    def address(self, name, **swapped):
        on_a_report = self.of_the_played_match if name in OF_A_REPORT else {}
        arguments = self.arguments | on_a_report | swapped
        if name == "join":
            arguments["token"] = self.league.invites.get().token
        elif name == "new_password":
            arguments["secret"] = secret_for(self.commissioner, self.add_member(uuid4().hex[:9]))
        parameters, namespace = ROUTES[name]
        name = f"{namespace}:{name}" if namespace else name
        return reverse(name, kwargs={each: arguments[each] for each in parameters})
