"""The commissioner's pages, and what a founder is told."""

from pbbl.leagues.models import League
from stadiums.services.petitions import ask_for_reduction, rule_on_petition
from tests.support.cast import Cast, as_, client_for
from tests.support.values import K
from tests.texts.steps import words


def test_admin_leads_a_commissioner_to_his_own(cast):
    boss = client_for(cast.commissioner)
    assert boss.get("/admin/").url == "/l/test/admin/"
    assert "you are not one" in words(client_for(cast.orcs.coach).get("/admin/"))
    Cast("other").league.members.create(name="Boss", user=cast.commissioner.user, is_commissioner=1)
    page = boss.get("/admin/").text
    assert '"/l/test/admin/"' in page and '"/l/other/admin/"' in page


def test_the_inboxs_first_address_still_answers(cast):
    boss = client_for(cast.commissioner)
    assert words(boss.get("/l/test/inbox/")) == words(boss.get("/l/test/admin/"))


def test_cost_reductions_has_what_waits_and_what_was_granted(cast):
    own = {"team": cast.orcs, "reason": "We play in a wood."}
    for upgrade in ("trees", "stumps", "stream"):
        asked = ask_for_reduction(**as_(cast.orcs.coach), upgrade=upgrade, **own)
        if upgrade != "stream":
            rule_on_petition(**as_(cast.commissioner), petition=asked, price=20 * K, note="")
    cast.buy(cast.orcs, "trees")
    page = words(client_for(cast.commissioner).get("/l/test/admin/cost-reductions/"))
    waiting, granted = page.split("Waiting for you")[1].split("Granted", 1)
    assert "Stream for Orcs (list 120k) We play in a wood." in waiting
    assert "Stumps for Orcs (list 80k) Not yet used. Granted at 20k" in granted
    assert "Trees for Orcs (list 80k) Used. Granted at 20k" in granted


def test_a_founder_sees_the_bills_and_can_leave_out_reroll_upkeep(cast):
    boss = client_for(cast.commissioner)
    page = words(boss.get("/leagues/new/"))
    assert "Modest 10k 28k 40k 54k 67k Grand 57k 136k 202k 269k 337k" in page
    assert "It costs 1,120k to build." in page
    assert "adds 60k a season on average, for a team with 3 re-rolls at 60k" in page
    assert "The Training Room then does nothing" in page
    form = {"name": "New", "preset": "stadiums-matter", "is_public": "True"}
    boss.post("/leagues/new/", form | {"without_reroll_upkeep": "on"})
    rules = League.objects.get(slug="new").rules
    assert (rules.reroll_upkeep, rules.seat_income) == (False, 10 * K)
