"""The pages for a league's races, stars, inducements, skills, trophies and upgrades."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, posted, refusals_on
from pbbl.house_rules.forms import entries as forms
from pbbl.house_rules.forms.race import RaceForm
from pbbl.house_rules.position_tables import positions_in
from pbbl.house_rules.services import catalogue as services
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.house import catalogue
from pbbl.rules.house.catalogue import EntryKind
from pbbl.rules.words import counted, listed


@dataclass(frozen=True)
class Section:
    key: EntryKind
    title: str
    form: type[forms.EntryForm]


SECTIONS: dict[str, Section] = {
    each.key: each
    for each in (
        Section("race", "Races", RaceForm),
        Section("star", "Stars", forms.StarForm),
        Section("inducement", "Inducements", forms.InducementForm),
        Section("skill", "Skills", forms.SkillForm),
        Section("upgrade", "Upgrades", forms.UpgradeForm),
        Section("trophy", "Trophies", forms.TrophyForm),
    )
}


def _section(kind: str) -> Section:
    if kind not in SECTIONS:
        raise Http404
    return SECTIONS[kind]


@league_view(Access.COMMISSIONER)
def entries(request: LeagueRequest, kind: str = "race") -> HttpResponse:
    rules = request.league.rules
    section = _section(kind)
    core = catalogue.core_entries(section.key, rules)
    own = catalogue.own_entries(section.key, rules)
    rows = [
        {
            "entry": entry,
            "is_own": key not in core,
            "is_changed": key in core and key in own,
            "is_banned": catalogue.is_banned(rules, section.key, key),
        }
        for key, entry in sorted(
            catalogue.entries(section.key, rules).items(),
            key=lambda item: (item[0] not in own, item[1].name.casefold()),
        )
    ]
    context = {"sections": SECTIONS.values(), "listed": section, "rows": rows}
    return render(request, "house_rules/catalogue.html", context)


@league_view(Access.COMMISSIONER, FORM)
def entry(request: LeagueRequest, kind: str, entry: str = "") -> HttpResponse:
    league = request.league
    rules = league.rules
    section = _section(kind)
    back = league.url("catalogue_entries", kind)
    old = catalogue.entries(section.key, rules).get(entry)
    is_core = entry in catalogue.core_entries(section.key, rules)
    if "remove" in request.POST:
        return _remove(request, section, entry, is_core=is_core)
    if entry and old is None:
        raise Http404
    is_banned = catalogue.is_banned(rules, section.key, entry)
    form = section.form(posted(request), rules=rules, old=old, is_banned=is_banned)
    if isinstance(form, RaceForm):
        form = _filled_in(request, form)
    version = services.version_of(rules, section.key, entry)
    shown = request.POST.get("shown", "") if request.method == "POST" else version
    if form.is_valid():
        with refusals_on(form):
            services.save_entry(
                **actor(request),
                kind=section.key,
                entry=form.entry(),
                is_banned=form.cleaned_data.get("is_banned", False),
                shown=shown if old else None,
            )
            return _saved(request, section, is_new=old is None)
        shown = version  # If it had changed, he has now been told.
    context = {
        "form": form,
        "listed": section,
        "old": old,
        "back": back,
        "shown": shown,
        "is_core": is_core,
        "can_be_removed": entry in catalogue.own_entries(section.key, rules) and kind != "upgrade",
    }
    return render(request, "house_rules/entry.html", context, status=422 if form.is_bound else 200)


def _filled_in(request: LeagueRequest, form: RaceForm) -> RaceForm:
    """Returns the form with a race to copy or a pasted table in it, to be checked before saving."""
    original = request.league.rules.races.get(request.GET.get("copy", ""))
    if original and not form.is_bound:
        form.start_as_a_copy_of(original)
        if special := [e.name for e in form.rules.inducements.values() if e.names(original)]:
            messages.info(
                request,
                f"{original} teams have terms of their own for {listed(special)}. Those are not "
                "copied: set them under Inducements, once this is saved.",
            )
    table = request.POST.get("table", "")
    if table.strip() or "read" in request.POST:
        with refusals_on(form):
            pasted = positions_in(table)
            messages.info(
                request, f"Read {counted(len(pasted), 'position')}. Check them, and save."
            )
            return form.again_with(pasted)
    return form.again_with([]) if "another" in request.POST else form


def _saved(request: LeagueRequest, section: Section, *, is_new: bool) -> HttpResponse:
    league = request.league
    if is_new and section.key in ("inducement", "upgrade", "trophy"):
        return done(
            request, "Saved. Now give it a rule, if it needs one.", league.url("house_rules")
        )
    if section.key == "race" and services.outdated_players(league):
        return done(
            request, "Saved. Those hired already keep their terms.", league.url("update_players")
        )
    return done(request, "Saved.", league.url("catalogue_entries", section.key))


def _remove(request: LeagueRequest, section: Section, key: str, *, is_core: bool) -> HttpResponse:
    own = catalogue.own_entries(section.key, request.league.rules).get(key)
    if own and not is_confirmed(request):
        question = f"Put {own.name} back as it began?" if is_core else f"Remove {own.name}?"
        loss = "All that you wrote for it is lost, with any rules that it holds."
        return ask_first(
            request, question, [loss], button="Put it back" if is_core else "Remove it"
        )
    if own:
        services.remove_entry(**actor(request), kind=section.key, entry=key)
    return done(request, "Done.", request.league.url("catalogue_entries", section.key))


@league_view(Access.COMMISSIONER, FORM)
def update_players(request: LeagueRequest) -> HttpResponse:
    if request.method == "POST":
        services.bring_players_up_to_date(**actor(request), shown=request.POST.get("shown", ""))
        return done(request, "Every player is up to date.", request.path)
    outdated = services.outdated_players(request.league)
    context = {"outdated": outdated, "shown": services.digest_of_updates(outdated)}
    return render(request, "house_rules/update_players.html", context)
