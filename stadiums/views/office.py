"""The catalogue, the tables, and entering a ground."""

from django.http import HttpResponse
from django.shortcuts import render

from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.action_forms import ActionForm, action_forms_page, posted_to
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.pages import actor
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.inventions import InventedUpgrade
from pbbl.rules.stadiums.tables import Tables
from pbbl.rules.values import to_json
from pbbl.teams.views.frame import team_context, team_in
from stadiums.forms import tables as table_forms
from stadiums.forms.shop import InventionForm, PriceForm
from stadiums.forms.whole_ground import WholeGroundForm
from stadiums.grounds import ground_of
from stadiums.services import catalogue
from stadiums.views.shop import upgrade_or_404


@league_view(Access.READER)
def price_list(request: LeagueRequest) -> HttpResponse:
    rules = request.league.rules
    rows = [
        (each, built_in_upgrades().get(key), key in rules.withdrawn)
        for key, each in rules.catalogue.items()
        if each.kind != "contingent"
    ]
    return render(request, "stadiums/catalogue.html", {"rows": rows})


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def edit_upgrade(request: LeagueRequest, key: str) -> HttpResponse:
    upgrade = upgrade_or_404(request, key)
    on_sale = key not in request.league.rules.withdrawn
    form: PriceForm
    if isinstance(upgrade, InventedUpgrade):
        initial = to_json(upgrade.invention) | {"on_sale": on_sale}
        form = InventionForm(posted(request), initial=initial)
    else:
        form = PriceForm(posted(request), initial={"price": upgrade.price, "on_sale": on_sale})
    if form.is_valid():
        with refusals_on(form):
            catalogue.edit_upgrade(
                **actor(request),
                upgrade=key,
                price=form.cleaned_data["price"],
                on_sale=form.cleaned_data["on_sale"],
                invention=form.invention(key) if isinstance(form, InventionForm) else None,
            )
            return done(request, "Saved.", request.league.url("catalogue"), form)
    return render_form(request, "stadiums/edit_upgrade.html", form, upgrade=upgrade)


@league_view(Access.READER)
def tables(request: LeagueRequest) -> HttpResponse:
    own = request.league.rules.tables
    defaults = Tables()
    context = {
        "tables": [
            (
                kind.title,
                kind.note,
                [(row.span, table_forms.result_in_words(row.result)) for row in rows],
                rows != getattr(defaults, kind.name),
            )
            for kind in table_forms.TABLE_FORMS
            for rows in [getattr(own, kind.name)]
        ],
        "figures": [(label, getattr(own, name)) for name, label in table_forms.FIGURES.items()],
    }
    return render(request, "stadiums/tables.html", context)


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def edit_tables(request: LeagueRequest) -> HttpResponse:
    own = request.league.rules.tables
    actions = [
        ActionForm(
            title=kind.title,
            form=kind(**posted_to(request, kind.name), rows=getattr(own, kind.name)),
            service=catalogue.set_table,
            arguments={},
            button="Save this table",
            note=f"{kind.note} Leave an end empty for “or less” or “or more”.",
        )
        for kind in table_forms.TABLE_FORMS
    ]
    figures = table_forms.FiguresForm(**posted_to(request, "figures"), tables=own)
    actions += [
        ActionForm(
            title="Severity, the pitch and re-rolls",
            form=figures,
            service=catalogue.set_table_figures,
            arguments={},
            button="Save",
        ),
        ActionForm(
            title="Start again",
            form=table_forms.ResetForm(**posted_to(request, "reset"), tables=own),
            service=catalogue.reset_tables,
            arguments={},
            button="Restore every default",
        ),
    ]
    return action_forms_page(
        request, "stadiums/edit_tables.html", actions, request.league.url("tables")
    )


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def enter_ground(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    form = WholeGroundForm(
        posted(request),
        ground=ground_of(team),
        rules=request.league.rules,
        reroll_cost=team.race.reroll_cost,
    )
    if form.is_valid():
        with refusals_on(form):
            reason = form.cleaned_data["reason"]
            catalogue.enter_ground(**actor(request), team=team, ground=form.ground(), reason=reason)
            return done(
                request, "The ground is entered.", request.league.url("ground", team.pk), form
            )
    return render_form(request, "stadiums/enter_ground.html", form, **team_context(request, team))
