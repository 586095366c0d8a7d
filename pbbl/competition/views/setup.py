"""The pages on which a commissioner sets a competition up and runs its stages."""

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect

from matches.forms.terms import TermsForm
from matches.models import Competition, Fixture
from matches.queries import for_lists
from pbbl.competition.calendar import by_round, page_of_rounds
from pbbl.competition.forms import setup as forms
from pbbl.competition.queries import stages_of
from pbbl.competition.services import competitions, draw, endings
from pbbl.competition.stage_cards import StageCard
from pbbl.competition.views.finding import competition_in, season_in, stage_in
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.action_forms import ActionForm, action_forms_page, posted_to
from pbbl.leagues.acts import fresh
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.pages import actor
from pbbl.rules.house.holders import Holder
from pbbl.rules.season.terms import terms_of


@league_view(Access.COMMISSIONER, FORM)
def new(request: LeagueRequest, number: int) -> HttpResponse:
    league = request.league
    season = season_in(request, number)
    teams = league.teams.filter(is_retired=False).order_by("name")
    form = forms.NewCompetitionForm(posted(request), teams)
    if form.is_valid():
        with refusals_on(form):
            made = competitions.add_competition(
                **actor(request), season=season, **form.cleaned_data
            )
            message = "Only commissioners see its draw until you release it."
            return done(request, message, league.url("manage_competition", made.pk))
    return render_form(request, "competition/new.html", form, season=season)


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def manage(request: LeagueRequest, competition_id: int) -> HttpResponse:
    league = request.league
    competition = competition_in(request, competition_id)
    drafted = for_lists().filter(
        stage__competition=competition, status=Fixture.Status.DRAFT, tie=None
    )
    page, shown = page_of_rounds(drafted, request.GET.get("page"))
    return action_forms_page(
        request,
        "competition/setup.html",
        _actions(request, competition),
        request.path,
        competition=competition,
        cards=[StageCard(stage, league) for stage in competition.stages.all()],
        page=page,
        rounds=by_round(shown, with_competitions=False),
        holder=Holder("competition", competition.key, competition.name, ()).id,
    )


def _actions(request: LeagueRequest, competition: Competition) -> list[ActionForm]:
    rules = request.league.rules
    about = {"competition": competition}
    has_a_table = any(stage.has_a_table for stage in competition.stages.all())
    terms = TermsForm(
        **posted_to(request, "terms"),
        of=competition,
        above=terms_of("league" if has_a_table else "playoff", rules),
        rules=rules,
        has_a_table=has_a_table,
    )
    actions = [
        ActionForm(
            title="Terms",
            form=terms,
            service=competitions.set_terms,
            arguments=about,
            button="Save the terms",
            note="What its matches count for. A match that has started keeps its terms.",
            is_folded=True,
        ),
        ActionForm(
            title="Limits",
            form=forms.LimitsForm(**posted_to(request, "limits"), limits=competition.limits),
            service=competitions.set_limits,
            arguments=about,
            button="Save the limits",
            note="An empty box is no limit. When one refuses something, you can waive it.",
            is_folded=True,
        ),
        ActionForm(
            title="Add a stage",
            form=forms.NewStageForm(
                **posted_to(request, "stage"), has_ended=bool(competition.ending)
            ),
            service=competitions.add_stage,
            arguments=about,
            button="Add it",
            note="It comes last. Then say, under Change, which places it takes.",
            is_folded=True,
        ),
        ActionForm(
            title="Name",
            form=forms.NameForm(**posted_to(request, "name"), competition=competition),
            service=competitions.rename_competition,
            arguments=about,
            button="Save the name",
            is_folded=True,
        ),
    ]
    if competition.ending == Competition.Ending.BY_A_RULING:
        reopening = ActionForm(
            title="Reopen it",
            form=Form(**posted_to(request, "reopen")),
            service=endings.reopen_competition,
            arguments=about,
            button="Reopen it",
            note="Its title and its prizes are taken back.",
            is_folded=True,
        )
        actions.append(reopening)
    elif competition.is_released and not competition.ending:
        ending = ActionForm(
            title="End it now",
            form=forms.EndForm(**posted_to(request, "end")),
            service=endings.end_competition,
            arguments=about,
            button="End it",
            note="Its champions are named as it stands, and its prizes paid. You can reopen it.",
            is_folded=True,
        )
        actions.append(ending)
    return actions


@league_view(Access.COMMISSIONER, POST)
def remove(request: LeagueRequest, competition_id: int) -> HttpResponse:
    competition = competition_in(request, competition_id)
    if not is_confirmed(request):
        loss = "Its stages, draws, terms and limits are deleted."
        return ask_first(request, f"Remove {competition}?", [loss], button="Remove it")
    competitions.remove_competition(**actor(request), competition=competition)
    return done(request, f"{competition} is removed.", request.league.url("manage_season"))


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def edit_stage(request: LeagueRequest, stage_id: int) -> HttpResponse:
    rules = request.league.rules
    stage = stage_in(request, stage_id)
    competition = stage.competition
    others = stages_of(competition.season).exclude(
        competition=competition, number__gte=stage.number
    )
    terms = TermsForm(
        **posted_to(request, "terms"),
        of=stage,
        above=terms_of(stage.kind_of_match, rules, competition.stored_terms).but(
            heals_at_the_start=False
        ),
        rules=rules,
        has_a_table=stage.has_a_table,
    )
    actions = [
        ActionForm(
            title="Its format and its teams",
            form=forms.StageForm(**posted_to(request, "plan"), stage=stage, others=others),
            service=competitions.plan_stage,
            arguments={"stage": stage},
            button="Save",
        ),
        ActionForm(
            title="Terms of its own",
            form=terms,
            service=competitions.set_terms,
            arguments={"competition": competition, "stage": stage},
            button="Save the terms",
            is_folded=True,
        ),
    ]
    then = request.league.url("manage_competition", competition.pk)
    return action_forms_page(
        request, "competition/action_forms.html", actions, then, heading=stage.full_name, back=then
    )


@league_view(Access.COMMISSIONER, POST)
def move_on(request: LeagueRequest, stage_id: int) -> HttpResponse:
    """Answers the buttons of a stage's card."""
    stage = stage_in(request, stage_id)
    who = actor(request)
    sent = request.POST
    if "release" in sent:
        draw.release_stage(**who, stage=stage, shown=sent["release"])
        return done(request, "It is released.", fresh(stage.competition).address)
    if sent.get("pair", "").isdecimal():
        draw.pair_next_round(**who, stage=stage, after=int(sent["pair"][:3]))
        return done(request, "The round is paired.", stage.competition.address)
    back = request.league.url("manage_competition", stage.competition_id)
    if "scrap" not in sent and "remove" not in sent:
        return redirect(back)
    if not is_confirmed(request) and (stage.is_released or "remove" in sent):
        question = f"Remove {stage}?" if "remove" in sent else f"Scrap the draw of {stage}?"
        return ask_first(request, question, ["Its fixtures are deleted."], button="Yes, do it")
    if "remove" in sent:
        competitions.remove_stage(**who, stage=stage)
        return done(request, "The stage is removed.", back)
    draw.scrap_draw(**who, stage=stage)
    return done(request, "The draw is scrapped.", back)
