"""Spoils good files at random, and feeds them to the importers: `python -m … ROUNDS [SEED]`."""

import sys
from collections import Counter
from datetime import date
from random import Random

import django

from tests.support import roster_files

RESULTS = "Date,Round,Home,Away,Score,Gate,Cas\n3 Apr 2020,1,A,B,2-1,20k,1-0\n4/4/20,R2,B,A,0:0,,\n"
PIECES = [*b'",;\t\n\r()<>&+-:/ ', 0, 255]
WORDS = ["9" * 5_000, "²", "٣", "(", "+2 ST", "-2 AG", "Dead", "Race", "Kicker", "Total", "\ufeff"]
WORDS += ["Graveyard Zombie", "Block Guard 2 NI", "02-Jan", "Feb-00", "46054", "Final", "x"]
WORDS += ["Loner", "MA", "<player/>", "Treasury:", "31 Feb", "1e9", "", "0"]


def spoiled(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, length = chance.randrange(len(data) + 1), chance.randrange(8)
        start = chance.randrange(len(data) + 1)
        data[at : at + length] = chance.choice(
            [
                bytes([chance.choice(PIECES)]),
                chance.choice(WORDS).encode(),
                data[start : start + 40],
            ]
        )
    return bytes(data)


def main(rounds, seed=1):
    from pbbl.competition.past_results.dates import dates_of
    from pbbl.competition.past_results.reading import results_in
    from pbbl.documents.sheets.files import Unreadable
    from pbbl.documents.sheets.previews import ImportQuestions, packed
    from pbbl.rules.settings import Rules
    from pbbl.rules.teams.team_imports import breaches
    from pbbl.teams.transfer.understanding import listing_in, understand

    def as_a_roster(data):
        packed(listing := listing_in(data))
        if found := understand(listing, ImportQuestions({}), Rules()):
            breaches(found.roster, Rules())

    def as_results(data):
        lines, _ = results_in(data)
        packed(lines)
        dates_of(lines, date(2030, 1, 1), ImportQuestions({"dates": "day"}))

    texts = roster_files.as_text(), roster_files.FUMBBL, roster_files.OBBLM
    seeds = [(as_a_roster, each.encode()) for each in texts] + [(as_results, RESULTS.encode())]
    seeds.append((as_a_roster, roster_files.as_workbook(roster_files.ROWS)))
    chance, outcomes = Random(seed), Counter()
    for _ in range(rounds):
        read, good = chance.choice(seeds)
        data = spoiled(good, chance)
        try:
            read(data)
            outcomes["read"] += 1
        except Unreadable:
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(repr(data[:2_000]))
            raise
    print(outcomes["read"], outcomes["refused"])


if __name__ == "__main__":
    django.setup()
    main(*map(int, sys.argv[1:]))
