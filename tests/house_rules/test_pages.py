"""Writing rules and the catalogue on the site's pages."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.house_rules.forms.rule import RuleForm, as_typed
from pbbl.leagues.models import League
from pbbl.rules.house import grammar
from pbbl.rules.house.examples import EXAMPLES, examples_for
from pbbl.rules.presets import AS_WRITTEN
from pbbl.rules.settings import Rules
from pbbl.teams.transfer.understanding import listing_in, understand
from stadiums.services.ideas import propose_idea
from tests.support.cast import as_, client_for, numbered
from tests.support.own_rules import MILLERS, PIE_STALL, add_pack, league_rule, rows
from tests.support.values import MOAT, K

HTMX = {"HX-Request": "true"}
TABLE = """Qty\tPosition\tCost\tMA\tST\tAG\tAV\tSkills\tNormal\tDouble
0-16\tHand\t40,000\t6\t3\t2\t8\tNone\tG\tASP
0–2\tMillstone\t110k\t4\t5\t1\t9\tloner, Mighty-Blow\tS\tG A P
"""


@pytest.fixture
def boss(cast):
    return client_for(cast.commissioner)


def typed(form, **changes):
    """What a browser would send for a form as it is shown."""
    values = {field.html_name: field.value() for field in form}
    return {name: value for name, value in values.items() if value not in (None, False)} | changes


def write(client, url, **changes):
    return client.post(url, typed(client.get(url).context["form"], save="on", **changes))


def race_as_shown(page, **changes):
    form = page.context["form"]
    sent = typed(form, shown=page.context["shown"]) | typed(form.positions.management_form)
    for position in form.positions:
        sent |= typed(position)
    return sent | changes


@pytest.mark.parametrize("holder", grammar.MOMENTS_OF)
def test_each_example_goes_through_the_editor_unchanged(holder):
    for rule in examples_for(holder, Rules()).values():
        form = RuleForm(as_typed(rule), holder=holder, rules=Rules())
        assert form.is_valid() and form.rule() == rule


def test_the_examples_show_every_moment_and_every_effect():
    offered = {key for holder in grammar.MOMENTS_OF for key in examples_for(holder, Rules())}
    assert offered == set(EXAMPLES)
    assert {rule.when for rule in EXAMPLES.values()} == set(grammar.WHEN)
    assert {each.kind for rule in EXAMPLES.values() for each in rule.then} == set(grammar.EFFECTS)


def test_the_editor_reads_back_with_exact_chances_and_the_average(cast, boss):
    page = boss.get(cast.url("new_house_rule", "league") + "?example=fickle-sponsor")
    assert page.context["sentence"] == (
        "After a match, each team rolls a D6. On 1, the team pays 20k. On 5–6, the team gains 40k."
    )
    assert [str(row.chance) for row in page.context["chances"]] == ["1/6", "1/2", "1/3"]
    assert page.context["average"] == "On average, each time that it applies: 10k."


def test_it_offers_only_what_fits_and_warns_of_what_can_never_apply(cast, boss):
    url = cast.url("new_house_rule", "league")
    form = boss.get(url).context["form"]
    redrawn = boss.post(url, typed(form, shape=form.shape, when="before"), headers=HTMX)
    assert redrawn["HX-Retarget"] == "#editor" and "the winner" not in redrawn.text
    never = typed(form, shape=form.shape, who="winner", **{"if-result": "loss"})
    reading = boss.post(url, never, headers=HTMX)
    assert "It can never apply" in reading.text and "<select" not in reading.text


def test_a_rule_is_written_paused_and_removed_and_members_are_told(cast, boss):
    url = cast.url("new_house_rule", "league")
    assert "Give the rule a name" in write(boss, url).text
    assert write(boss, url, name="Fee").status_code == 302
    assert "there already" in write(boss, url, name="Fee").text
    [rule] = cast.league.rules.league_rules
    boss.post(cast.url("pause_house_rule", "league", rule.fingerprint))
    cast.match().kick_off().finish()
    assert rows(cast.orcs, "Fee") == []
    boss.post(
        cast.url("house_rule", "league", rule.fingerprint), {"remove": "on", "confirmed": "yes"}
    )
    told = [each.text for each in cast.orcs.coach.notifications.filter(kind="rules").order_by("id")]
    assert [text.removeprefix("The rules have changed. ") for text in told] == [
        "A new rule, Fee: After a match, each team gains 10k.",
        "Paused: Fee.",
        "Removed, Fee: After a match, each team gains 10k.",
    ]
    assert cast.league.acts.get(kind="pause_house_rule").by == cast.commissioner


def test_a_stale_page_overwrites_nothing_and_keeps_what_was_typed(cast, boss):
    league_rule(cast, 'when = "after"; who = "both"; then = [{ gold = 10_000 }]')
    url = cast.url("house_rule", "league", cast.league.rules.league_rules[0].fingerprint)
    stale = typed(boss.get(url).context["form"], save="on", **{"then0-gold": "77k"})
    write(boss, url, **{"then0-gold": "20k"})
    answer = boss.post(url, stale)
    assert "changed or removed after you opened" in answer.text and "77k" in answer.text
    assert [rule.then[0].amount for rule in cast.league.rules.league_rules] == [20 * K]


def test_an_idea_is_accepted_only_with_the_rules_that_were_shown(cast, boss):
    idea = propose_idea(**as_(cast.orcs.coach), team=cast.orcs, proposal=MOAT)
    stale = typed(boss.get(cast.url("idea", idea.pk)).context["form"], price="50k")
    write(client_for(cast.orcs.coach), cast.url("new_idea_rule", idea.pk))
    refused = boss.post(cast.url("idea", idea.pk), stale)
    assert "Its rules have changed" in refused.text
    boss.post(cast.url("idea", idea.pk), typed(refused.context["form"]))
    assert cast.league.rules.catalogue[f"idea-{idea.pk}"].effect.endswith("the owner gains 10k.")
    late = write(client_for(cast.orcs.coach), cast.url("new_idea_rule", idea.pk), name="More")
    assert "can no longer be changed here" in late.text


def test_a_race_is_copied_and_played_and_can_then_only_be_closed(cast, boss):
    url = cast.url("new_catalogue_entry", "race")
    boss.post(url, race_as_shown(boss.get(f"{url}?copy=halfling"), name="Gnomes"))
    gnomes = cast.league.rules.races["gnomes"]
    assert gnomes.positions == cast.league.rules.races["halfling"].positions and gnomes.stars
    form = {
        "race": "gnomes",
        "name": "Hats",
        "colour": "#112233",
        "trim": "#ffffff",
        "create": "on",
    }
    boss.post(cast.url("new_team"), form | {f"count-{gnomes.line[0].key}": 11})
    team = cast.league.teams.get(name="Hats")
    assert boss.get(cast.url("roster_sheet", team.pk)).status_code == 200
    url = cast.url("catalogue_entry", "race", "gnomes")
    assert "has teams" in boss.post(url, {"remove": "on", "confirmed": "yes"}, follow=True).text
    boss.post(url, race_as_shown(boss.get(url), is_banned="on"))
    assert "gnomes" not in [race.key for race in boss.get(cast.url("new_team")).context["races"]]
    cast.match(team, cast.orcs).kick_off().finish()
    assert cast.findings() == []


def test_a_race_is_made_from_a_pasted_table(cast, boss):
    url = cast.url("new_catalogue_entry", "race")
    read = boss.post(
        url, race_as_shown(boss.get(url), name="Millers", reroll_cost="60k", table=TABLE)
    )
    assert not cast.league.rules.own_races
    assert boss.post(url, race_as_shown(read)).status_code == 302
    race = cast.league.rules.races["millers"]
    assert (race.line_positions, race.positions[0].cost) == (("Hand",), 40 * K)
    assert (race.positions[1].skills, race.positions[1].double) == (("Loner", "Mighty Blow"), "GAP")


@pytest.mark.parametrize(
    ("kind", "key"),
    [
        ("race", "skaven"),
        ("star", "brick-farth"),
        ("inducement", "bribes"),
        ("inducement", "igor"),
        ("inducement", "mercenaries"),
        ("inducement", "star-players"),
        ("skill", "block"),
    ],
)
def test_saving_a_core_entry_as_it_is_changes_nothing(cast, boss, kind, key):
    url = cast.url("catalogue_entry", kind, key)
    page = boss.get(url)
    sent = (
        race_as_shown(page)
        if kind == "race"
        else typed(page.context["form"], shown=page.context["shown"])
    )
    assert boss.post(url, sent).status_code == 302
    assert cast.league.rules == Rules()


def test_an_own_skill_is_free_at_the_start_at_its_price_and_survives_export(cast, boss):
    skill = {"name": "Head-butt", "category": "G", "reminder": "Ouch.", "surcharge": "10k"}
    boss.post(cast.url("new_catalogue_entry", "skill"), skill)
    add_pack(cast, "[settings]\nfree_skills = 1")
    value = cast.orcs.roster_value
    coach = client_for(cast.orcs.coach)
    assert "Free skills are waiting" in coach.get(cast.url("team", cast.orcs.pk)).text
    for number in (1, 2):
        form = {"player": numbered(cast.orcs, number).key, "skill": "Head-butt"}
        coach.post(cast.url("free_skills", cast.orcs.pk), form)
    assert cast.orcs.roster_value == value + 30 * K
    exported = coach.get(cast.url("team", cast.orcs.pk) + "?download=csv").content
    read = understand(listing_in(exported), ImportQuestions({}), cast.league.rules)
    assert read.roster.squad[0].skills == ("Head-butt",)


def test_many_teams_are_fined_at_once_down_to_nothing(cast, boss):
    form = {
        "direction": -1,
        "amount": "340k",
        "purse": "treasury",
        "reason": "Late",
        "is_for_all": "on",
    }
    answer = boss.post(cast.url("pay_or_fine"), form | {"confirmed": "yes"}, follow=True)
    assert "Fined 340k: Humans and Orcs (only 330k). Reason: Late" in answer.text
    assert (cast.orcs.treasury, cast.humans.treasury) == (0, 10 * K)


def test_a_pack_is_previewed_and_then_added(cast, boss):
    upload = SimpleUploadedFile("ours.toml", (PIE_STALL + MILLERS).encode("utf-16"))
    preview = boss.post(cast.url("packs"), {"pack": upload}).context["preview"]
    assert "A new race: Millers." in preview["changes"] and cast.league.rules == Rules()
    assert (
        "since you looked"
        in boss.post(cast.url("packs"), {"text": preview["text"], "shown": ""}).text
    )
    boss.post(cast.url("packs"), {"text": preview["text"], "shown": preview["shown"]})
    answer = boss.get(f"/api/v1/leagues/{cast.slug}/rules").json()
    assert answer["races"][-1]["name"] == "Millers"
    assert (
        answer["rules"][0]["sentence"]
        == "After a match, the owner rolls a D3 and gains 10k for each pip."
    )
    assert "0–16 Hand, 40k" in boss.get(cast.url("rule_chapter", "our-own")).text


@pytest.mark.parametrize(("text", "is_founded"), [(MILLERS, True), ("colour = 1", False)])
def test_a_league_is_founded_from_a_pack(cast, boss, text, is_founded):
    form = {"name": "Riverside", "preset": "stadiums-matter", "is_public": True}
    answer = boss.post(
        "/leagues/new/", form | {"pack": SimpleUploadedFile("a.toml", text.encode())}
    )
    league = League.objects.filter(slug="riverside").first()
    if is_founded:
        assert league.rules.but(own_races=()) == AS_WRITTEN and "millers" in league.rules.races
    else:
        assert league is None and "there is no key “colour”" in answer.text
