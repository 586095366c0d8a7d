"""The page for buying a match's inducements, with a running budget."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from matches.console.event_writer import AnswerInput
from matches.forms.inducements import InducementsForm
from matches.services.events import answer_prompt
from matches.services.permissions import require_part_in
from matches.views.console import is_open_to, match_of, page_for
from pbbl.core.views import posted, refusals_on, render_form
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.match.events import Answer
from pbbl.rules.match.inducements import Basket
from pbbl.rules.match.referee import referee
from pbbl.rules.sides import SIDES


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
    typed = posted(request) or (request.GET if request.htmx else None)
    form = InducementsForm(typed, prompt.shop, next(answers, None) or Basket())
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
    return render_form(
        request,
        "matches/inducements.html#total" if request.htmx else "matches/inducements.html",
        form,
        prompt=prompt,
        shop=prompt.shop,
        back=back,
        most_stars=form.shop.most_stars,
        left=prompt.shop.budget - prompt.shop.total(basket),
        from_the_treasury=prompt.shop.from_the_treasury(basket),
        obstacle=prompt.shop.obstacle(basket),
    )
