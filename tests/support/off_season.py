"""A random ground and a random off-season, after which the season is reopened and closed."""

import random
from contextlib import suppress

from pbbl.competition.services.closing import close_season, reopen_season
from pbbl.core.refusals import Refused
from pbbl.leagues.models import Season
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.effects import GroundEntered
from pbbl.rules.stadiums.ground import Debt
from pbbl.teams.services.market import trade_asset
from stadiums import grounds
from stadiums.services.contingent import answer_offer
from stadiums.services.petitions import ask_for_reduction, rule_on_petition
from stadiums.services.purchases import buy_upgrade, pay_debt, scrap_piece, set_necromancer
from stadiums.services.upkeep import roll_for_bill
from tests.support.cast import Cast, as_, ground
from tests.support.chance import any_ground
from tests.support.servers import wait_for
from tests.support.values import K

ACTS = 16
WISHES = [
    *built_in_upgrades(),
    *["stadium", "capacity-expansion", "training-room", "grandstand"] * 5,
]


class OffSeason:
    def __init__(self, slug, seed, run_jobs):
        self.cast = Cast(slug)
        self.chance = random.Random(seed)
        self.run_jobs = run_jobs
        self.answers_to_the_close = []
        self.play_a_season()

    @property
    def team(self):
        return self.cast.orcs

    def as_coach(self):
        return as_(self.team.coach) | {"team": self.team}

    def play_a_season(self):
        cast, chance = self.cast, self.chance
        cast.match().kick_off().hurt("home", 5, "dead").finish()
        cast.set_rules(
            reroll_upkeep=True,
            upkeep_dice=chance.choice(["site", "coaches"]),
            tables=cast.league.rules.tables.but(reroll_bill_on=3),
        )
        built = any_ground(chance)
        pieces = [piece.but(age=chance.randint(0, 2)) for piece in built.pieces]
        debts = [
            Debt(f"old-{piece.number}", "disrepair", 5 * K, piece.number)
            for piece in pieces
            if built_in_upgrades()[piece.upgrade].kind != "contingent" and chance.random() < 0.2
        ]
        built = built.but(pieces=tuple(pieces), debts=tuple(debts))
        grounds.apply(cast.change(self.team), [GroundEntered(built)])
        cast.set_treasury(self.team, 9_000 * K)
        self.get_a_grant()

    def close(self):
        close_season(**as_(self.cast.commissioner), season=self.cast.season, unplayed="cancel")
        self.run_jobs()

    def reopen_and_close(self):
        """A reopening takes back payments and offers, so the coach makes them again."""
        reopen_season(**as_(self.cast.commissioner), season=self.cast.season)
        self.close()
        for act in self.answers_to_the_close:
            with suppress(Refused):
                act()

    def act_at_random(self):
        acts = [
            *[self.buy, self.pay, self.roll] * 4,
            *[self.convert, self.tend_the_graveyard] * 2,
            self.scrap,
            self.get_a_grant,
            self.trade_a_reroll,
        ]
        for act in self.chance.choices(acts, k=ACTS):
            with suppress(Refused):
                act()

    def buy(self):
        buy_upgrade(**self.as_coach(), upgrade=self.chance.choice(WISHES))

    def convert(self):
        stands = ("not-so-grandstand", "terracing")
        for piece in ground(self.team).pieces:
            if piece.upgrade in stands:
                buy_upgrade(**self.as_coach(), upgrade="grandstand", convert=piece.number)
                return

    def scrap(self):
        pieces = [each for each in ground(self.team).pieces if each.upgrade != "graveyard"]
        if pieces:
            scrap_piece(**self.as_coach(), number=self.chance.choice(pieces).number)

    def get_a_grant(self):
        with suppress(Refused):
            wish = self.chance.choice(WISHES)
            petition = ask_for_reduction(**self.as_coach(), upgrade=wish, reason="Please.")
            rule_on_petition(**as_(self.cast.commissioner), petition=petition, price=K, note="")

    def trade_a_reroll(self):
        trade_asset(**self.as_coach(), asset="rerolls", buying=self.chance.random() < 0.4)

    def roll(self):
        for bill in self.team.bills.filter(unrolled__isnull=False).order_by("id")[:3]:
            total = self.chance.choice(bill.dice.totals[:4])
            with suppress(Refused):
                roll_for_bill(**as_(self.team.coach), bill=bill, total=total)

    def pay(self):
        subjects = {bill.debt_id: bill.subject for bill in self.team.bills.all()}
        for debt in ground(self.team).debts:
            if self.chance.random() < 0.6:
                pay_debt(**self.as_coach(), debt_id=debt.id)
                if subject := subjects.get(debt.id):
                    self.answers_to_the_close.append(lambda each=subject: self.pay_for(each))

    def pay_for(self, subject):
        bill = self.team.bills.get(subject=subject)
        pay_debt(**self.as_coach(), debt_id=bill.debt_id)

    def tend_the_graveyard(self):
        self.answers_to_the_close.append(self.next_step_with_the_graveyard)
        self.next_step_with_the_graveyard()

    def next_step_with_the_graveyard(self):
        if offer := self.team.contingent_offers.filter(status="open", upgrade="graveyard").first():
            answer_offer(**as_(self.team.coach), offer=offer, accept=True)
            return
        [graveyard] = (each for each in ground(self.team).pieces if each.upgrade == "graveyard")
        set_necromancer(**self.as_coach(), employed=not graveyard.has_necromancer)

    def bought_meanwhile(self):
        """Ask before a reopening, which changes their ages."""
        return {
            piece.number
            for piece in ground(self.team).pieces
            if piece.age == 0 and piece.upgrade != "graveyard"
        }

    def outcome(self, new_pieces):
        """Without the bills on the new pieces, or the year that comes with such a bill."""
        now = ground(self.team)
        new_subjects = [f"piece-{number}" for number in new_pieces]
        bills = self.team.bills.exclude(subject__in=new_subjects)
        debts = [debt for debt in now.debts if debt.piece not in new_pieces]
        return {
            "gold": self.team.treasury,
            "rerolls": self.team.rerolls,
            "pieces": sorted(
                (each.upgrade, each.count, each.absorbed_seats, each.has_necromancer)
                for each in now.pieces
            ),
            "ages": {
                each.number: each.age
                for each in now.pieces
                if each.number not in new_pieces and each.upgrade != "graveyard"
            },
            "debts": sorted((debt.kind, debt.amount, debt.piece or 0) for debt in debts),
            "grants": sorted((each.upgrade, each.price) for each in now.grants),
            "bills": sorted(bills.filter(amount__gt=0).values_list("subject", "amount")),
            "unrolled": sorted(bills.filter(unrolled__isnull=False).values_list("subject")),
            "offers": sorted(self.team.contingent_offers.values_list("upgrade", "status")),
            "findings": self.cast.findings(),
        }


def check_that_reopening_changes_nothing(seed, run_jobs):
    """What one close and some acts came to is what they come to after each further close."""
    league = OffSeason(f"league-{seed}", seed, run_jobs)
    league.close()
    league.act_at_random()
    new_pieces = league.bought_meanwhile()
    once = league.outcome(new_pieces)
    for _ in range(2):
        league.reopen_and_close()
        assert league.outcome(new_pieces) == once


def wait_for_the_worker():
    wait_for(lambda: not Season.objects.filter(status="closing").exists(), "the close")
