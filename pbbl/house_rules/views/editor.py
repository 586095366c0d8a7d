"""The page on which one rule is written, for the league or for a coach's idea."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import retarget

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.refusals import Forbidden, Refused
from pbbl.core.views import done
from pbbl.house_rules.forms.rule import RuleForm, as_typed
from pbbl.house_rules.services import rules as services
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.house import checks, odds
from pbbl.rules.house.examples import examples_for
from pbbl.rules.house.grammar import HAS_AN_OWNER, who_at
from pbbl.rules.house.holders import Holder, holders
from pbbl.rules.house.rule import Effect, HouseRule
from pbbl.rules.house.sentences import sentence
from pbbl.rules.money import K
from pbbl.rules.settings import Rules
from pbbl.teams.permissions import require_coach
from stadiums.queries import ideas_in


@dataclass(frozen=True)
class _Owner:
    """What the rule is being written for."""

    holder: Holder
    write: Callable[..., None]  # A service that takes `rule` and `in_place_of`.
    page: str  # Where its rules are listed.
    new_rule: str  # The address of the editor for another.
    from_when: str = "Matches already started keep theirs."


def holder_or_404(request: LeagueRequest, holder_id: str) -> Holder:
    for holder in holders(request.league.rules):
        if holder.id == holder_id:
            return holder
    raise Http404


@league_view(Access.COMMISSIONER, FORM)
def house_rule(request: LeagueRequest, holder: str, fingerprint: str = "") -> HttpResponse:
    owner = _Owner(
        holder=holder_or_404(request, holder),
        write=partial(services.write_rule, **actor(request), holder=holder),
        page=f"{request.league.url('house_rules')}#{holder}",
        new_rule=request.league.url("new_house_rule", holder),
    )
    return _edit(request, owner, fingerprint)


@league_view(Access.MEMBER, FORM)
def idea_rule(request: LeagueRequest, idea_id: int, fingerprint: str = "") -> HttpResponse:
    idea = get_object_or_404(ideas_in(request.league), pk=idea_id)
    require_coach(request.member, idea.team)
    owner = _Owner(
        holder=services.holder_of_an_idea(idea),
        write=partial(services.write_idea_rule, **actor(request), idea=idea),
        page=request.league.url("idea", idea.pk),
        new_rule=request.league.url("new_idea_rule", idea.pk),
        from_when="It is played once the idea is accepted and built.",
    )
    return _edit(request, owner, fingerprint)


def _first_draft(holder: Holder) -> HouseRule:
    likeliest = who_at("after", holder.kind)[0]
    return HouseRule(when="after", who=likeliest, then=(Effect("gold", 10 * K),))


def _edit(request: LeagueRequest, owner: _Owner, fingerprint: str) -> HttpResponse:
    rules = request.league.rules
    holder = owner.holder
    old = holder.rule(fingerprint)
    if "remove" in request.POST:
        return _remove(request, owner, fingerprint)
    examples = {} if fingerprint else examples_for(holder.kind, rules)
    if request.method == "POST":
        form = RuleForm(request.POST, holder=holder.kind, rules=rules)
    elif fingerprint and old is None:
        messages.error(request, "That rule has been changed or removed.")
        return redirect(owner.page)
    else:
        start = old or examples.get(request.GET.get("example", "")) or _first_draft(holder)
        form = RuleForm(as_typed(start), holder=holder.kind, rules=rules)
    refusal = ""
    action = request.path
    if "save" in request.POST:
        try:
            _save(form, owner, fingerprint)
            return done(request, f"The rule is saved. {owner.from_when}", owner.page)
        except Forbidden:
            raise
        except services.RuleIsGone as gone:
            refusal = f"{gone} Save again to add yours as a new rule."
            action = owner.new_rule
        except Refused as error:
            refusal = str(error)
    context = {
        "form": form,
        "holder": holder,
        "old": old,
        "examples": {key: (each.name, sentence(each, rules)) for key, each in examples.items()},
        "needs_a_name": holder.kind not in HAS_AN_OWNER,
        "refusal": refusal,
        "action": action,
        "back": owner.page,
        **_reading(form, holder, rules),
    }
    template = "house_rules/editor.html"
    if not request.htmx:
        return render(request, template, context, status=422 if refusal else 200)
    if request.POST.get("shape") == form.shape:
        return render(request, f"{template}#reading", context)
    return retarget(render(request, f"{template}#editor", context), "#editor")


def _save(form: RuleForm, owner: _Owner, fingerprint: str) -> None:
    if form.has_new_blanks:
        raise Refused("The sentence has changed with what you chose. Check it, and save again.")
    if not form.is_valid():
        raise Refused("Nothing was saved. Put right what is marked.")
    rule = form.rule()
    if not rule.name and owner.holder.kind not in HAS_AN_OWNER:
        raise Refused("Give the rule a name: ledgers and reports will call it by that.")
    owner.write(rule=rule, in_place_of=fingerprint)


def _remove(request: LeagueRequest, owner: _Owner, fingerprint: str) -> HttpResponse:
    rule = owner.holder.rule(fingerprint)
    if rule and not is_confirmed(request):
        loss = [sentence(rule, request.league.rules), "What it has done so far stays."]
        return ask_first(request, "Remove this rule?", loss, button="Remove it")
    if not fingerprint:
        raise Http404
    owner.write(rule=None, in_place_of=fingerprint)
    return done(request, "The rule is removed.", owner.page)


def _reading(form: RuleForm, holder: Holder, rules: Rules) -> dict[str, object]:
    """Returns the rule read back, or else what must be put right before it can be."""
    if not form.is_valid():
        return {
            "to_finish": [f"{field.label}: {field.errors[0]}" for field in form if field.errors]
        }
    rule = form.rule()
    if not rule.then:
        return {"to_finish": ["Add something that happens."]}
    if fault := checks.fault_in(rule, holder.kind, rules):
        return {"to_finish": [fault]}
    warnings = checks.warnings(rule, holder.kind, rules)
    return {
        "sentence": sentence(rule, rules),
        "chances": odds.chances(rule, rules),
        "average": "" if warnings else odds.average_in_words(rule),
        "warnings": warnings,
    }
