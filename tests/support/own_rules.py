"""Short ways to give a league rules of its own."""

from pbbl.house_rules.services.changing import import_pack
from pbbl.teams import ledger
from tests.support.cast import as_

PIE_STALL = """
[[upgrade]]
name = "Pie Stall"
price = 40_000
drawing = "stall"

[[upgrade.rule]]
when = "after"
roll = "D3"
then = [{ gold = 10_000, times = "roll" }]
"""
MILLERS = """
[[race]]
key = "millers"
name = "Millers"
reroll_cost = 60_000
line_positions = ["Hand"]

[[race.positions]]
name = "Hand"
max = 16
cost = 40_000
ma = 6
st = 3
ag = 2
av = 8
normal = "G"
double = "ASP"
"""


def add_pack(cast, text):
    import_pack(**as_(cast.commissioner), text=text)


def league_rule(cast, text, name="Ours"):
    add_pack(cast, f'[[rule]]\nname = "{name}"\n{one_a_line(text)}')


def invention(cast, name, text):
    """Adds an upgrade with one rule, and gives it to the Orcs."""
    add_pack(
        cast, f'[[upgrade]]\nname = "{name}"\nprice = 50_000\n[[upgrade.rule]]\n{one_a_line(text)}'
    )
    cast.set_ground(cast.orcs, cast.league.rules.inventions[-1].key)


def one_a_line(text):
    return text.replace("; ", "\n")


def rows(team, naming):
    """The amounts of the team's ledger rows whose labels have those words, oldest first."""
    return [row.amount for row, _ in ledger.statement(team)[::-1] if naming in row.label]
