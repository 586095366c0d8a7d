import re

from playwright.sync_api import expect

from pbbl.rules.stadiums.catalogue import built_in_upgrades
from tests.browser import steps
from tests.support.browsing import sees, tap


def test_two_coaches_and_a_commissioner_play_a_season_from_an_empty_site(empty_site, phone):
    boss, visitor, host = (phone(empty_site.url) for _ in range(3))

    # 1. Accounts, a league and its invite link.
    invite = steps.found_a_league(boss)
    steps.join(host, invite, "gorbag")
    steps.join(visitor, invite, "ann")

    # 2. Teams, with a running total. The first team made is at home.
    steps.fill_team(host, "Rust Orcs", "Orc")
    tap(host, "More: Blitzer")
    expect(host.locator("#total")).to_contain_text("630k")
    steps.create_team(host)
    steps.fill_team(visitor, "Åsa's Bräwlers & Co")
    visitor.get_by_label("Kicker", exact=True).select_option("lineman")
    expect(visitor.locator("#total")).to_contain_text("570k")
    steps.create_team(visitor)
    sees(visitor, "Kicker (Lineman)")

    # 3. A petition, its grant, and the purchase in the ledger.
    tap(host, "Shop")
    expect(host.get_by_role("article")).to_have_count(len(built_in_upgrades()))
    tap(host, "Ask for a lower price on Terracing")
    host.get_by_label("Why would it come cheap").fill("We stole the planks.")
    tap(host, "Send to the commissioner")
    sees(host, "in the commissioner's inbox")
    tap(boss, "Admin")
    tap(boss, "Rule on it")
    boss.get_by_label("Reduced price").fill("70k")
    tap(boss, "Grant", exact=True)
    sees(boss, "Petition granted")
    tap(host, "Home")
    tap(host, "See it")
    tap(host, "Buy for 70k")
    tap(host, "Shop")
    tap(host, "Buy Floodlights")
    tap(host, "Buy for 70k")
    tap(host, "Ledger")
    expect(host.get_by_role("row", name="Terracing")).to_contain_text(re.compile(r"−70k\s+300k"))

    # 4. A match: the stand's edge, plays from both phones, and two confirmations.
    steps.start_the_season(boss)
    tap(host, "Home")
    tap(host, "Open")
    tap(host, "Start the match")
    steps.answer(host, "The Floodlights", "Lights on")
    steps.answer(host, "The weather", "7")
    steps.roll_the_rest(host)
    tap(host, "Skip this step")
    steps.answer(host, "Inducements for", "Nothing")
    steps.answer(host, "Nominate an edge for the Terracing", "Right side")
    tap(host, "Go to kick-off")
    tap(visitor, "Home")
    tap(visitor, "Carry on")
    steps.log_feat(host, "Touchdown", "Rust Orcs", 1, "scores a touchdown for Rust Orcs")
    sees(visitor, "scores a touchdown for Rust Orcs")
    steps.log_feat(visitor, "Completion", "Bräwlers", 2, "completes a pass")
    steps.log_feat(visitor, "Interception", "Rust Orcs", 3, "intercepts for Rust Orcs")
    steps.log_feat(visitor, "Touchdown", "Bräwlers", 2, "scores a touchdown for Åsa")
    steps.log_feat(host, "Field goal", "Bräwlers", 1, "kicks a field goal")
    steps.log_casualty(host, "Bräwlers", 5, "Rust Orcs")
    steps.answer(host, "What happened to", "61–68: Dead")
    steps.blow_the_whistle(host)
    steps.answer(host, "Winnings for Rust Orcs", "4")
    steps.answer(host, "Winnings for Åsa", "6")
    steps.answer_the_rest(host)
    tap(host, "Confirm the result")
    sees(visitor, "Waiting for Åsa's Bräwlers & Co to confirm")
    tap(visitor, "Confirm the result")

    # 5. The report, which the first phone is taken to by itself, and the table.
    for page in (visitor, host):
        sees(page, "Copy the link")
    sees(host, "The Terracing is at the right side")
    tap(host, "Table")
    expect(host.get_by_role("row").nth(1)).to_contain_text(re.compile(r"Bräwlers.*\+1\s*3", re.S))

    # 6. The close, its offers, and a bill paid.
    tap(boss, "Admin")
    tap(boss, "Play-offs or close")
    tap(boss, "Prepare the close")
    sees(boss, "Billed 7k of upkeep")
    tap(boss, "Close Season 1")
    sees(boss, "Season 1 is closed")
    tap(visitor, "Home")
    sees(visitor, "are offered The Graveyard")
    tap(host, "Home")
    tap(host, "See bills")
    tap(host, "Pay 7k")
    sees(host, "Nothing is owed")
    tap(host, "Ledger")
    sees(host, "Upkeep: Floodlights")
