"""What a made-up coach does between matches: buying, paying and improving."""

from contextlib import suppress
from uuid import uuid4

from pbbl.core.refusals import Refused
from pbbl.leagues.models import Member
from pbbl.ops.demo.cast import NEVER_PAID, Club
from pbbl.rules.stadiums.inventions import Invention
from pbbl.rules.teams.draft import Pick
from pbbl.rules.teams.improvements import choices
from pbbl.rules.teams.roster import FEWEST_PLAYERS
from pbbl.teams.models import Player, Team
from pbbl.teams.services.improvements import choose_improvement, roll_improvement
from pbbl.teams.services.market import hire_player
from pbbl.teams.services.overrides import override_gold
from stadiums.grounds import ground_of
from stadiums.services.catalogue import enter_ground
from stadiums.services.contingent import answer_offer
from stadiums.services.ideas import accept_idea, propose_idea
from stadiums.services.petitions import ask_for_reduction, rule_on_petition
from stadiums.services.purchases import buy_upgrade, name_ground, pay_debt

FAVOURITES = ("+1 ST", "+1 AG", "+1 MA", "Guard", "Block", "Strong Leg", "Dodge", "Tackle")


class Manager:
    def __init__(self, club: Club, team: Team, commissioner: Member) -> None:
        self.team = team
        self.coach = team.coach
        self.commissioner = commissioner
        self.coach.league = commissioner.league
        self.plans = list(club.plans)
        self.pleas = dict(club.pleas)

    def move_in(self, club: Club) -> None:
        name_ground(by=self.coach, key=uuid4(), team=self.team, name=club.ground_name)
        if club.ground.pieces:
            reason = "Built before the league came to this site."
            enter_ground(
                by=self.commissioner, key=uuid4(), team=self.team, ground=club.ground, reason=reason
            )

    def invent(self, upgrade: Invention) -> None:
        idea = propose_idea(
            by=self.coach, key=uuid4(), team=self.team, proposal=upgrade.but(price=0)
        )
        note = "So long as I get one."
        accept_idea(
            by=self.commissioner, key=uuid4(), idea=idea, upgrade=upgrade, reduction=25, note=note
        )
        self.plans.insert(0, f"idea-{idea.pk}")

    def spend(self) -> None:
        """Pays debts, then buys what is next on the plan, for as long as the gold lasts."""
        self.team.refresh_from_db()
        look_after_the_roster(self.team)
        with suppress(Refused):
            for debt in ground_of(self.team).debts:
                if debt.amount > self.team.treasury or debt.id in NEVER_PAID:
                    continue
                pay_debt(by=self.coach, key=uuid4(), team=self.team, debt_id=debt.id)
            while self.plans:
                self._plead_for(self.plans[0])
                buy_upgrade(by=self.coach, key=uuid4(), team=self.team, upgrade=self.plans[0])
                self.plans.pop(0)

    def see_to_the_off_season(self) -> None:
        for offer in self.team.contingent_offers.filter(status="open"):
            answer_offer(by=self.coach, key=uuid4(), offer=offer, accept=True)
        self.spend()

    def find_a_sponsor(self, upgrade: str, reason: str, price: int) -> None:
        """Gives the team gold and a grant, so that a visitor has something to spend."""
        prize = "A sponsor's gift, for whoever tries the demo."
        override_gold(
            by=self.commissioner, key=uuid4(), team=self.team, amount=300_000, reason=prize
        )
        self.pleas[upgrade] = reason, price
        self._plead_for(upgrade)

    def _plead_for(self, upgrade: str) -> None:
        if upgrade in self.pleas:
            reason, price = self.pleas.pop(upgrade)
            petition = ask_for_reduction(
                by=self.coach, key=uuid4(), team=self.team, upgrade=upgrade, reason=reason
            )
            rule_on_petition(
                by=self.commissioner,
                key=uuid4(),
                petition=petition,
                price=price,
                note="Fair enough.",
            )


def look_after_the_roster(team: Team) -> None:
    rows = list(team.players.filter(status="active").order_by("number"))
    for row in rows:
        for _ in range(row.as_value().improvements_due):
            _improve(team, row)
    if len(rows) < FEWEST_PLAYERS:
        with suppress(Refused):
            hire_player(by=team.coach, key=uuid4(), team=team, pick=Pick(team.race.line[0]))


def _improve(team: Team, row: Player) -> None:
    roll_improvement(by=team.coach, key=uuid4(), player=row)
    row.refresh_from_db()
    player = row.as_value()
    offered = choices(player, player.pending_rolls[0], team.league.rules)
    names = [str(each) for group in offered.values() for each in group]
    choice = next((name for name in FAVOURITES if name in names), names[0])
    choose_improvement(by=team.coach, key=uuid4(), player=row, choice=choice)
