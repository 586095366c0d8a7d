"""The pages under House rules: the list of rules, the further settings, payments and packs."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.digests import digest
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.house_rules.forms.office import PackForm, PaymentForm
from pbbl.house_rules.services import changing, payments
from pbbl.house_rules.services.rules import pause_rule
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.pages import actor
from pbbl.leagues.settings_form import RulesForm
from pbbl.rules.house.changes import changes
from pbbl.rules.house.holders import holders
from pbbl.rules.house.packs.writing import pack_of
from pbbl.rules.setting_notes import FURTHER_GROUPS


@league_view(Access.COMMISSIONER)
def house_rules(request: LeagueRequest) -> HttpResponse:
    in_order = sorted(
        holders(request.league.rules),
        key=lambda each: (each.kind != "league", each.kind != "competition"),
    )
    return render(request, "house_rules/rules.html", {"holders": in_order})


@league_view(Access.COMMISSIONER, POST)
def pause(request: LeagueRequest, holder: str, fingerprint: str) -> HttpResponse:
    is_paused = "resume" not in request.POST
    pause_rule(**actor(request), holder=holder, fingerprint=fingerprint, is_paused=is_paused)
    message = "Paused, from the next match on." if is_paused else "It is in force again."
    return done(request, message, f"{request.league.url('house_rules')}#{holder}")


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def further_settings(request: LeagueRequest) -> HttpResponse:
    form = RulesForm(posted(request), rules=request.league.rules, groups=FURTHER_GROUPS)
    if form.is_valid():
        with refusals_on(form):
            changing.change_further_settings(**actor(request), settings=form.cleaned_data)
            return done(
                request, "Saved. Matches already started keep their rules.", request.path, form
            )
    return render_form(request, "house_rules/settings.html", form)


@league_view(Access.COMMISSIONER, FORM)
def pay_or_fine(request: LeagueRequest) -> HttpResponse:
    form = PaymentForm(posted(request), request.league)
    if form.is_valid():
        if not is_confirmed(request):
            return ask_first(request, form.question(), form.consequences(), button="Yes, do it")
        with refusals_on(form):
            payments.pay_or_fine(**actor(request), **form.arguments())
            act = request.league.acts.filter(by=request.member, kind="pay_or_fine").latest("id")
            return done(request, act.summary, request.path)
    return render_form(request, "house_rules/payments.html", form)


@league_view(Access.COMMISSIONER, FORM)
def packs(request: LeagueRequest) -> HttpResponse:
    """Takes an upload and shows what it would change. That page sends the text back to add it."""
    league = request.league
    form = PackForm(posted(request), request.FILES or None)
    text = form.cleaned_data["pack"] if form.is_valid() else None
    if "text" in request.POST:
        form.errors.clear()
        text = request.POST["text"]
        with refusals_on(form):
            changing.import_pack(**actor(request), text=text, shown=request.POST.get("shown", ""))
            return done(request, "The pack is added.", league.url("house_rules"))
    preview = {}
    if text is not None:
        with refusals_on(form):
            found = changes(league.rules, changing.rules_with_pack(league, text))
            preview = {"text": text, "changes": found, "shown": digest(found)}
    return render_form(request, "house_rules/packs.html", form, preview=preview)


@league_view(Access.READER)
def download_pack(request: LeagueRequest) -> HttpResponse:
    league = request.league
    disposition = content_disposition_header(True, f"{slugify(league.name) or 'league'}-rules.toml")
    return HttpResponse(
        pack_of(league.rules, league.name),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
