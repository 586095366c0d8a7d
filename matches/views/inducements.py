"""The pages for buying a match's inducements and for planning them, with a running budget."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from matches.console.event_writer import AnswerInput
from matches.forms.inducements import InducementsForm
from matches.inducement_plans import if_it_started_now, may_plan_for, planned_by
from matches.queries import fixtures_of
from matches.services.events import answer_prompt
from matches.services.inducement_plans import (
    plan_inducements,
    require_planner,
    require_still_to_play,
)
from matches.services.permissions import require_part_in
from matches.services.starting import both_rosters
from matches.views.console import is_open_to, match_of, page_for
from pbbl.core.refusals import Refused
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.match.events import Answer
from pbbl.rules.match.inducements import Basket, Shop
from pbbl.rules.match.line_ups import shop_of
from pbbl.rules.match.referee import referee
from pbbl.rules.money import gold
from pbbl.rules.sides import SIDES, side_named


@league_view(Access.MEMBER, FORM)
def shop(request: LeagueRequest, fixture_id: int, match_id: int, side: str) -> HttpResponse:
    match = match_of(request, fixture_id, match_id)
    require_part_in(request.member, match.fixture)
    if side not in SIDES:
        raise Http404
    back = page_for(request, match)
    log = match.drafted_log()
    prompts = referee(match.snapshot, log).prompts
    asked = [*prompts.answered.items(), *(("", prompt) for prompt in prompts.open)]
    bought_in, prompt = next(((e, p) for e, p in asked if p.shop and p.side == side), ("", None))
    if not (prompt and prompt.shop and is_open_to(request, match)):
        messages.error(request, "There are no inducements to buy for that team now.")
        return redirect(back)
    answers = (e.body.basket for e in log if e.id == bought_in and isinstance(e.body, Answer))
    held = next(answers, None)
    team = match.fixture.team(prompt.side)
    if not bought_in and may_plan_for(request.member, team):
        held = planned_by(team, match.fixture)
    form = _form(request, prompt.shop, held)
    basket = form.basket()
    if request.method == "POST" and form.is_valid():
        with refusals_on(form):
            answer_prompt(
                **actor(request),
                match=match,
                prompt=prompt.key,
                said=AnswerInput(basket=basket),
                replaces=bought_in,
            )
            return redirect(back)
    return _render(request, form, title=prompt.title, hint=prompt.hint, back=back)


@league_view(Access.MEMBER, FORM)
def plan(request: LeagueRequest, fixture_id: int, side: str) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    if side not in SIDES:
        raise Http404
    team = fixture.team(side_named(side))
    require_planner(request.member, team)
    back = request.league.url("match", fixture.pk)
    try:
        require_still_to_play(fixture, team)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    state = if_it_started_now(fixture, both_rosters(fixture), request.league.rules)
    on_offer = shop_of(state, side_named(side))
    form = _form(request, on_offer, planned_by(team, fixture))
    if request.method == "POST" and form.is_valid():
        with refusals_on(form):
            plan_inducements(**actor(request), fixture=fixture, team=team, basket=form.basket())
            return done(request, "Your plan is saved. Nobody else can see it.", f"{back}#gap")
    hint = (
        f"As the teams stand, {gold(on_offer.budget)} is free. Nothing is hired yet, and nobody "
        "else sees this. On the day you can add petty cash, or change your mind."
    )
    return _render(request, form, title=f"A plan for {team}", hint=hint, back=back, is_a_plan=True)


def _form(request: LeagueRequest, on_offer: Shop, held: Basket | None) -> InducementsForm:
    typed = posted(request) or (request.GET if request.htmx else None)
    return InducementsForm(typed, on_offer, on_offer.still_on_offer(held or Basket()))


def _render(request: LeagueRequest, form: InducementsForm, **context: object) -> HttpResponse:
    basket = form.basket()
    return render_form(
        request,
        "matches/inducements.html#total" if request.htmx else "matches/inducements.html",
        form,
        shop=form.shop,
        most_stars=form.shop.most_stars,
        left=form.shop.budget - form.shop.total(basket),
        from_the_treasury=form.shop.from_the_treasury(basket),
        obstacle=form.shop.obstacle(basket),
        **context,
    )
