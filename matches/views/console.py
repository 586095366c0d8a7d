"""Drawing the live match, and telling a phone whether it has changed."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from matches.models import Fixture, Match
from matches.queries import fixtures_of
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.rules.match.casualties import names_an_opponent
from pbbl.rules.match.events import CAUSES
from pbbl.rules.match.referee import feats_in_play, referee
from pbbl.rules.match.settlement import settle
from pbbl.rules.match.snapshot import SIDES, other
from pbbl.rules.match.state import MatchState
from pbbl.rules.stadiums.reminders import by_moment


@league_view(Access.READER)
def poll(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    live = Match.objects.filter(
        fixture=fixture_id, fixture__season__league=request.league, status=Match.Status.LIVE
    )
    match = live.defer("stored_snapshot").first()
    if match and match.stamp == request.GET.get("seen"):
        return HttpResponse(status=204)
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    return render_console(request, fixture, keep_picker=True)


def render_console(
    request: LeagueRequest, fixture: Fixture, *, refusal: str = "", keep_picker: bool = False
) -> HttpResponse:
    match = fixture.matches.filter(status=Match.Status.LIVE).first()
    if match is None:
        return redirect(request.league.url("match", fixture.pk))
    state = referee(match.snapshot, match.log())
    own_sides = fixture.sides_of(request.member)
    context = {
        "fixture": fixture,
        "match": match,
        "state": state,
        "takes_part": fixture.is_run_by(request.member),
        "must_sign": any(side not in match.signed_sides for side in own_sides),
        "own_sides": own_sides,
        "unsigned": [fixture.team(side) for side in SIDES if side not in match.signed_sides],
        "feats": feats_in_play(state.snapshot.rules),
        "picker": _picker(request.GET, state, fixture),
        "keep_picker": keep_picker,
        "plain_rolls": sum(prompt.is_plain_roll for prompt in state.due),
        "settlement": settle(state) if state.can_be_confirmed else None,
        "to_expect": by_moment(state.venue),
        "refusal": refusal,
    }
    template = "matches/console.html" + ("#console" if request.htmx else "")
    return render(request, template, context, status=422 if refusal else 200)


def _picker(query: QueryDict, state: MatchState, fixture: Fixture) -> dict[str, Any] | None:
    """The step of "what, then who" that the address asks for."""
    kind, victim = query.get("log", ""), query.get("player", "")
    feats = {str(feat): name for feat, name in feats_in_play(state.snapshot.rules).items()}
    line_ups = {side: (side, fixture.team(side), state.side(side).available) for side in SIDES}
    if kind == "field_goal":
        for _, _, players in line_ups.values():
            players.sort(key=lambda player: "Kick" not in player.skills)
    if kind in feats:
        return {"step": "feat", "kind": kind, "title": feats[kind], "sides": line_ups.values()}
    if kind != "casualty":
        return None
    for side in SIDES:
        if hurt := state.side(side).players.get(victim.removeprefix(f"{side}:")):
            foe = other(side)
            return {
                "step": "cause",
                "victim": victim,
                "hurt": hurt,
                "causes": [(key, name, names_an_opponent(key)) for key, name in CAUSES.items()],
                # Those who are out too: two players can take each other out in one block.
                "sides": [(foe, fixture.team(foe), state.side(foe).players.values())],
            }
    return {"step": "victim", "sides": line_ups.values()}
