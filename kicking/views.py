from collections import defaultdict

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from kicking import records
from kicking.board import Surroundings
from kicking.forms import BootForm
from kicking.picture import board_context, facing
from pbbl.leagues import dice
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.sheets.writing import page_or_download
from pbbl.rules.dice import D6
from pbbl.rules.kicking.boot_attack import RESULTS, boot_attack, boot_odds
from pbbl.rules.teams import player as player_rules
from pbbl.teams.models import Player


def render_board(
    request: HttpRequest,
    surroundings: Surroundings,
    template: str = "kicking/page.html",
    **more: object,
) -> HttpResponse:
    if not surroundings.rules.kicking:
        raise Http404
    if request.headers.get("HX-Request"):
        template = "kicking/board.html"
    return render(request, template, board_context(request, surroundings) | more)


@require_safe
@vary_on_headers("HX-Request")
def public_board(request: HttpRequest) -> HttpResponse:
    return render_board(request, Surroundings())


@league_view(Access.READER)
def league_board(request: LeagueRequest) -> HttpResponse:
    """With the league's settings, and its players to pick from."""
    rows = Player.objects.filter(
        team__league=request.league, team__is_retired=False, status="active"
    )
    squads: dict[str, dict[str, player_rules.Player]] = defaultdict(dict)
    for row in rows.select_related("team").order_by("team__name", "-is_kicker", "number"):
        squads[row.team.name][str(row.pk)] = row.as_value()
    return render_board(request, Surroundings(request.league.rules, dict(squads)))


@require_safe
def boot(request: HttpRequest) -> HttpResponse:
    form = BootForm({"strength": 3, "agility": 3} | request.GET.dict())
    form.is_valid()
    stats = {name: form.cleaned_data.get(name) or 3 for name in ("strength", "agility")}
    die = dice.roll(D6).total if "roll" in request.GET else form.cleaned_data.get("die")
    context = {
        "form": form,
        "faces": D6.totals,
        "die": die,
        "result": RESULTS[boot_attack(die, **stats)] if die and not form.errors else "",
        "chances": [(RESULTS[result], chance) for result, chance in boot_odds(**stats).items()],
    }
    return render(request, "kicking/boot.html", context)


@league_view(Access.READER)
def league_boot(request: LeagueRequest) -> HttpResponse:
    if not request.league.rules.kicking:
        raise Http404
    return boot(request)


@league_view(Access.READER)
def kicking_records(request: LeagueRequest, number: int | None = None) -> HttpResponse:
    league = request.league
    if not league.rules.kicking:
        raise Http404
    season = get_object_or_404(league.seasons, number=number) if number else None
    attempts = records.field_goal_attempts(league, season)
    spots = attempts.exclude(x=None).values("x", "y").order_by("x", "y")
    kickers = records.kickers(attempts)
    context = {
        "season": season,
        "seasons": league.seasons.order_by("-number").only("number", "league"),
        "kickers": kickers,
        "spots": spots.annotate(taken=Count("id"), goals=Count("id", filter=Q(outcome="goal"))),
        "pitch": facing("up"),
    }
    return page_or_download(
        request,
        "kicking/records.html",
        context,
        f"{league} kickers",
        lambda: records.as_rows(kickers),
    )
