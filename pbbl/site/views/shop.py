"""The shop, one upgrade in it, and the planner. They need results, so they are above `stadiums`."""

from dataclasses import dataclass
from typing import TypedDict

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from pbbl.core.views import done, posted, refusals_on
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.kept_pages import KeptPage, render_kept
from pbbl.leagues.pages import actor
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import advice, planning
from pbbl.rules.stadiums.effects import fold
from pbbl.rules.stadiums.ground import ground_status
from pbbl.rules.stadiums.shop import Offer, conversions, offer
from pbbl.rules.stadiums.upgrade import KINDS
from pbbl.rules.stadiums.worth.appraisal import Appraisal, Appraiser
from pbbl.rules.stadiums.worth.outlook import Circumstances
from pbbl.site.circumstances import circumstances_of
from pbbl.teams.models import Team
from pbbl.teams.permissions import require_coach
from pbbl.teams.views.frame import team_context, team_in
from stadiums import queries
from stadiums.drawing import draw
from stadiums.dues import dues_of
from stadiums.forms.shop import ChoiceForm, PetitionForm
from stadiums.grounds import ground_of
from stadiums.models import Petition
from stadiums.plans import plan_of, wishes_of
from stadiums.services.petitions import ask_for_reduction
from stadiums.views.shop import upgrade_or_404

FILTERS = {"affordable": "Can buy now", "useful": "Of use to us", "earning": "Pays for itself"}


class _Funds(TypedDict):
    treasury: int
    unrolled: list[int]


def _funds_of(team: Team, rules: Rules) -> _Funds:
    return {"treasury": team.gold_for_the_ground, "unrolled": dues_of(team, rules).unrolled_pieces}


@dataclass(frozen=True)
class Listing:
    offer: Offer
    conversions: list[Offer]
    worth: Appraisal | None  # None for what is not on sale.

    def passes(self, wanted: str | None) -> bool:
        """Whether it passes that one of `FILTERS`. Any other is no filter."""
        match wanted:
            case "affordable":
                return any(not each.obstacle for each in (self.offer, *self.conversions))
            case "useful":
                return self.worth is not None and not self.worth.is_of_no_use
            case "earning":
                return self.worth is not None and self.worth.pays_back_in is not None
        return True


class ShopPage(KeptPage):
    template_name = "stadiums/shop.html"

    def __init__(self, request: LeagueRequest, team: Team) -> None:
        super().__init__(request)
        self.team = team

    @cached_property
    def circumstances(self) -> Circumstances:
        return circumstances_of(self.team, self.league)

    @cached_property
    def kinds(self) -> dict[str, str]:
        return {kind: kind.capitalize() for kind in KINDS}

    @cached_property
    def filters(self) -> dict[str, str]:
        return FILTERS

    @cached_property
    def by_kind(self) -> list[tuple[str, str, list[Listing]]]:
        """Each kind of upgrade that has any to show, with its name and those."""
        rules = self.league.rules
        ground = ground_of(self.team)
        funds = _funds_of(self.team, rules)
        appraiser = Appraiser(ground, self.circumstances)
        wanted = self.query.get("kind")
        listings: dict[str, list[Listing]] = {kind: [] for kind in KINDS}
        for upgrade in rules.catalogue.values():
            if wanted in KINDS and upgrade.kind != wanted:
                continue
            deal = offer(upgrade, ground, rules, **funds)
            others = conversions(upgrade, ground, rules, **funds)
            appraisals = (appraiser.of_offer(each) for each in (deal, *others))
            listing = Listing(deal, others, worth=next(filter(None, appraisals), None))
            if listing.passes(self.query.get("show")):
                listings[upgrade.kind].append(listing)
        return [(kind, name, listings[kind]) for kind, name in KINDS.items() if listings[kind]]

    @cached_property
    def asked_for(self) -> set[str]:
        waiting = self.team.petitions.filter(status=Petition.Status.WAITING)
        return set(waiting.values_list("upgrade", flat=True))


@league_view(Access.READER)
def shop(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    return render_kept(request, ShopPage(request, team), personal=team_context(request, team))


class ItemPage(KeptPage):
    """One upgrade as it would be at this ground."""

    template_name = "stadiums/item.html"

    def __init__(self, request: LeagueRequest, team: Team, deal: Offer) -> None:
        super().__init__(request)
        self.team = team
        self.deal = deal
        self.ground = ground_of(team)
        self.rules = self.league.rules

    @cached_property
    def circumstances(self) -> Circumstances:
        return circumstances_of(self.team, self.league)

    @cached_property
    def picture(self) -> SafeString:
        after = ground_status(fold(self.ground, self.deal.effects), self.rules)
        return draw(after, self.team, self.rules, new_pieces=[self.deal.piece.number])

    @cached_property
    def warnings(self) -> list[str]:
        visitors = [each.fan_factor for each in self.circumstances.visitors]
        return advice.warnings(
            self.deal, self.ground, self.rules, fan_factor=self.team.fan_factor, visitors=visitors
        )

    @cached_property
    def worth(self) -> Appraisal | None:
        return Appraiser(self.ground, self.circumstances).of_offer(self.deal)

    @cached_property
    def upkeep(self) -> list[advice.SeasonAhead]:
        return advice.upkeep_ahead(self.deal, self.ground, self.circumstances.roster, self.rules)

    @cached_property
    def treasury_after(self) -> int:
        return self.team.treasury - max(0, self.deal.price - self.team.building_fund)

    @cached_property
    def lapses(self) -> str:
        grant = self.deal.grant
        return queries.when_it_lapses(grant, self.league.current_season()) if grant else ""


@league_view(Access.READER, FORM)
def item(request: LeagueRequest, team_id: int, key: str) -> HttpResponse:
    """Shows one upgrade, and takes a petition for it."""
    team = team_in(request, team_id)
    rules = request.league.rules
    upgrade = upgrade_or_404(request, key)
    form = PetitionForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            ask_for_reduction(**actor(request), team=team, upgrade=key, **form.cleaned_data)
            return done(request, "Your petition is in the commissioner's inbox.", request.path)

    ground = ground_of(team)
    choice = ChoiceForm(request.GET)
    chosen = choice.cleaned_data if choice.is_valid() else {}
    funds = _funds_of(team, rules)
    deal = offer(upgrade, ground, rules, **funds, **chosen)
    wishes = wishes_of(team) if team.is_run_by(request.member) else []
    personal = team_context(request, team) | {
        "offer": deal,
        "choice": choice,
        "asks_how_many": upgrade.is_counted,
        "conversions": conversions(upgrade, ground, rules, **funds),
        "built": ground.count_of(key),
        "is_planned": any(each.upgrade == key and each.missing_from(ground) for each in wishes),
        "petition": team.petitions.filter(upgrade=key).select_related("decided_by").last(),
    }
    return render_kept(request, ItemPage(request, team, deal), personal, form=form)


@league_view(Access.MEMBER)
def planner(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    rules = request.league.rules
    plan = plan_of(team, rules)
    circumstances = circumstances_of(team, request.league)
    appraiser = Appraiser(plan.before, circumstances)
    new_pieces = [step.piece.number for step in plan.steps]
    context = team_context(request, team) | {
        "plan": plan,
        "picture": draw(ground_status(plan.after, rules), team, rules, new_pieces=new_pieces),
        "shortfall": plan.shortfall(team.gold_for_the_ground),
        "bills": plan.bills(circumstances.roster, rules),
        "circumstances": circumstances,
        "worth": appraiser.of_offers(plan.steps),
        "idle_steps": appraiser.idle_steps(plan),
        "affordable_step": plan.affordable_step(team.gold_for_the_ground),
        "to_add": planning.additions(wishes_of(team), plan.before, rules),
    }
    return render(request, "stadiums/planner.html", context)
