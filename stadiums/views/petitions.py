"""The pages for petitions and ideas, and for the commissioner's rulings on them."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.refusals import Refused
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.money import gold
from pbbl.rules.values import to_json
from pbbl.teams.permissions import require_coach
from pbbl.teams.views.frame import team_context, team_in
from stadiums.forms.shop import IdeaForm, IdeaRulingForm, NoteForm, RulingForm
from stadiums.grounds import ground_of
from stadiums.models import Idea, Petition
from stadiums.queries import (
    ideas_in,
    obstacle_to_granting,
    petitions_in,
    unused_grants,
    used_grants,
    when_it_lapses,
    with_upgrades,
)
from stadiums.services import ideas, petitions

MOST_LISTED = 100
PRECEDENTS = 10


@league_view(Access.READER)
def decisions(request: LeagueRequest) -> HttpResponse:
    league = request.league
    context = {
        "petitions": with_upgrades(petitions_in(league)[:MOST_LISTED], league.rules),
        "ideas": ideas_in(league)[:MOST_LISTED],
    }
    return render(request, "stadiums/petitions.html", context)


@league_view(Access.COMMISSIONER)
def cost_reductions(request: LeagueRequest) -> HttpResponse:
    league = request.league
    asked = petitions_in(league)
    waiting = asked.filter(status=Petition.Status.WAITING).reverse()
    granted = asked.filter(status=Petition.Status.GRANTED)
    context = {
        "waiting": with_upgrades(waiting[:MOST_LISTED], league.rules),
        "granted": with_upgrades(granted[:MOST_LISTED], league.rules),
        "unused": unused_grants(league),
        "used": used_grants(league),
    }
    return render(request, "stadiums/cost_reductions.html", context)


@league_view(Access.READER, FORM)
def petition(request: LeagueRequest, petition_id: int) -> HttpResponse:
    league = request.league
    rules = request.league.rules
    petition = get_object_or_404(petitions_in(league), pk=petition_id)
    upgrade = rules.catalogue[petition.upgrade]
    form = RulingForm(posted(request), upgrade=upgrade)
    if "refuse" in request.POST:
        del form.fields["price"]
    if form.is_valid():
        with refusals_on(form):
            price = form.cleaned_data.get("price")
            note = form.cleaned_data["note"]
            petitions.rule_on_petition(**actor(request), petition=petition, price=price, note=note)
            verdict = "refused." if price is None else f"granted: {upgrade} for {gold(price)}."
            return done(request, f"Petition {verdict}", request.path)

    granted = petitions_in(league).filter(status=Petition.Status.GRANTED).exclude(pk=petition.pk)
    nearest_first = sorted(
        granted[:MOST_LISTED],
        key=lambda each: (each.upgrade != upgrade.key, each.team != petition.team),
    )
    ground = ground_of(petition.team)
    grant = next((each for each in ground.grants if each.id == petition.grant_id), None)
    return render_form(
        request,
        "stadiums/petition.html",
        form,
        petition=petition,
        upgrade=upgrade,
        runs_team=petition.team.is_run_by(request.member),
        is_unused=grant is not None,
        is_owned=any(piece.upgrade == upgrade.key for piece in ground.pieces),
        lapses=grant and when_it_lapses(grant, league.current_season()),
        obstacle=obstacle_to_granting(petition.team, upgrade, rules),
        precedents=with_upgrades(nearest_first[:PRECEDENTS], rules),
    )


@league_view(Access.MEMBER, POST)
def withdraw_petition(request: LeagueRequest, petition_id: int) -> HttpResponse:
    asked = get_object_or_404(petitions_in(request.league), pk=petition_id)
    return _withdraw(request, asked, request.league.url("shop_item", asked.team_id, asked.upgrade))


def _withdraw(request: LeagueRequest, asked: Petition | Idea, then: str) -> HttpResponse:
    require_coach(request.member, asked.team)
    if asked.status == Petition.Status.WAITING and not is_confirmed(request):
        loss = "It leaves the commissioner's inbox. To ask again, you must write it again."
        return ask_first(request, "Withdraw it?", [loss], button="Withdraw it")
    petitions.withdraw(**actor(request), asked=asked)
    return done(request, "Withdrawn.", then)


@league_view(Access.COMMISSIONER, POST)
def reopen(request: LeagueRequest, petition_id: int) -> HttpResponse:
    asked = get_object_or_404(petitions_in(request.league), pk=petition_id)
    petitions.reopen_petition(**actor(request), petition=asked)
    return done(request, "Taken back. Rule on it again.", request.league.url("petition", asked.pk))


@league_view(Access.MEMBER, FORM)
def propose(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    form = IdeaForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            idea = ideas.propose_idea(**actor(request), team=team, proposal=form.invention())
            if "with_a_rule" in request.POST:
                return redirect(request.league.url("new_idea_rule", idea.pk))
            return done(
                request,
                "Your idea is in the commissioner's inbox.",
                request.league.url("idea", idea.pk),
            )
    return render_form(request, "stadiums/propose.html", form, **team_context(request, team))


@league_view(Access.READER, FORM)
def idea(request: LeagueRequest, idea_id: int) -> HttpResponse:
    league = request.league
    idea = get_object_or_404(ideas_in(league), pk=idea_id)
    is_refusal = "refuse" in request.POST
    proposal = idea.as_proposed
    fingerprints = " ".join(rule.fingerprint for rule in proposal.rules)
    form = (NoteForm if is_refusal else IdeaRulingForm)(
        posted(request), initial=to_json(proposal) | {"price": None, "shown_rules": fingerprints}
    )
    if form.is_valid():
        with refusals_on(form):
            who = actor(request)
            data = form.cleaned_data
            if isinstance(form, IdeaRulingForm):
                if data["shown_rules"] != fingerprints:
                    form.data = request.POST.dict() | {"shown_rules": fingerprints}
                    raise Refused(ideas.RULES_HAVE_CHANGED)
                upgrade = form.invention().but(rules=proposal.rules)
                reduction = data["reduction"]
                ideas.accept_idea(
                    **who, idea=idea, upgrade=upgrade, reduction=reduction, note=data["note"]
                )
            else:
                ideas.refuse_idea(**who, idea=idea, note=data["note"])
            return done(
                request, "Refused." if is_refusal else "It is in the catalogue.", request.path
            )
    as_it_is = next(
        (each for each in league.rules.inventions if each.key == idea.upgrade), proposal
    )
    runs_team = idea.team.is_run_by(request.member)
    return render_form(
        request, "stadiums/idea.html", form, idea=idea, upgrade=as_it_is, runs_team=runs_team
    )


@league_view(Access.MEMBER, POST)
def withdraw_idea(request: LeagueRequest, idea_id: int) -> HttpResponse:
    asked = get_object_or_404(ideas_in(request.league), pk=idea_id)
    return _withdraw(request, asked, request.league.url("shop", asked.team_id))
