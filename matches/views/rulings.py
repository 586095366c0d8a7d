"""The commissioner's page for one fixture."""

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from matches.arranging import arrangement_of
from matches.forms.rulings import ForfeitForm, RearrangeForm
from matches.forms.terms import FixtureTermsForm
from matches.models import Fixture
from matches.queries import fixtures_of
from matches.services import fixtures
from matches.services.permissions import require_part_in
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.action_forms import ActionForm, action_forms_page, posted_to
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.pages import actor

STEPS_SHOWN = 30


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def rule_on(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    about = {"fixture": fixture}
    actions = []
    if fixture.status == Fixture.Status.OPEN:
        form = RearrangeForm(**posted_to(request, "move"), fixture=fixture)
        actions.append(
            ActionForm(
                title="Rearrange",
                form=form,
                service=fixtures.rearrange_fixture,
                arguments=about,
                button="Rearrange",
            )
        )
        if fixture.stage:
            actions.append(_forfeit(request, fixture))
        if not fixture.needs_a_winner:
            note = "It will count for nothing."
            blank = Form(**posted_to(request, "cancel"))
            actions.append(
                ActionForm(
                    title="Cancel",
                    form=blank,
                    service=fixtures.cancel_fixture,
                    arguments=about,
                    button="Cancel it",
                    note=note,
                )
            )
        actions.append(_terms(request, fixture))
    elif fixture.can_be_reopened:
        note = "It can then be played."
        blank = Form(**posted_to(request, "reopen"))
        actions.append(
            ActionForm(
                title="Reopen",
                form=blank,
                service=fixtures.reopen_fixture,
                arguments=about,
                button="Reopen it",
                note=note,
            )
        )
    then = request.league.url("match", fixture.pk)
    is_open = fixture.status == Fixture.Status.OPEN
    return action_forms_page(
        request,
        "matches/ruling.html",
        actions,
        then,
        fixture=fixture,
        arrangement=is_open and arrangement_of(fixture, request.league),
        steps=fixture.arranging_steps.order_by("-id")[:STEPS_SHOWN],
    )


def _terms(request: LeagueRequest, fixture: Fixture) -> ActionForm:
    rules = request.league.rules
    return ActionForm(
        title="Terms of its own",
        form=FixtureTermsForm(**posted_to(request, "terms"), fixture=fixture, rules=rules),
        service=fixtures.set_fixture_terms,
        arguments={"fixture": fixture},
        button="Save the terms",
        note="For a derby that is worth more, say, or another deadline.",
        is_folded=True,
    )


def _forfeit(request: LeagueRequest, fixture: Fixture) -> ActionForm:
    winners = [("home", f"{fixture.home} win"), ("away", f"{fixture.away} win")]
    if not fixture.needs_a_winner:
        winners += [("draw", "A 0–0 draw"), ("nobody", "Both lose")]
    return ActionForm(
        title="Forfeit",
        form=ForfeitForm(**posted_to(request, "forfeit"), winner=winners),
        service=fixtures.forfeit_fixture,
        arguments={"fixture": fixture},
        button="Record the forfeit",
        note="No gold, Star Player Points or Fan Factor, and nobody heals.",
    )


@league_view(Access.MEMBER, POST)
def cancel(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    require_part_in(request.member, fixture)
    is_friendly = fixture.stage is None
    if is_friendly and fixture.status == Fixture.Status.OPEN and not is_confirmed(request):
        loss = "It is off for both teams. To play after all, they need a new challenge."
        return ask_first(request, f"Call off {fixture}?", [loss], button="Call it off")
    fixtures.cancel_fixture(**actor(request), fixture=fixture)
    return done(request, f"{fixture} is cancelled.", request.league.url("fixtures"))
