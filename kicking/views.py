"""The kick board, the Boot Attack calculator and a league's kicking records."""

import re
from typing import Any

from django.core.paginator import Page
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.functional import cached_property
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from kicking import records
from kicking.board import Board, Surroundings
from kicking.dice_panel import DicePanel
from kicking.forms import BootForm
from kicking.picture import board_context, facing
from pbbl.documents.sheets.writing import Rows
from pbbl.leagues import dice
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.apps import IdConverter
from pbbl.leagues.kept_pages import DownloadablePage, render_kept
from pbbl.leagues.models import Season
from pbbl.rules.dice import D6
from pbbl.rules.kicking.boot_attack import RESULTS, boot_attack, boot_odds
from pbbl.teams.models import Player

KICKERS_A_PAGE = 30


def render_board(
    request: HttpRequest,
    surroundings: Surroundings,
    template: str = "kicking/page.html",
    **more: object,
) -> HttpResponse:
    if not surroundings.rules.kicking:
        raise Http404
    board = Board(request.GET, surroundings)
    panel = DicePanel(board) if board.is_ready else None
    context = board_context(request, board) | {"panel": panel}
    if request.headers.get("HX-Request"):
        template = "kicking/board.html"
    return render(request, template, context | more)


@require_safe
@vary_on_headers("HX-Request")
def public_board(request: HttpRequest) -> HttpResponse:
    return render_board(request, Surroundings())


@league_view(Access.READER)
def league_board(request: LeagueRequest) -> HttpResponse:
    """The kick board under the league's settings, with one team's players to pick from."""
    league = request.league
    asked = request.GET.get
    teams = list(
        league.teams.filter(is_retired=False).order_by("name").values_list("id", "name", "coach")
    )
    names = {str(pk): name for pk, name, _ in teams}
    own = (str(pk) for pk, _, coach in teams if request.member and coach == request.member.pk)
    players = Player.objects.filter(team__league=league, status="active")
    team = asked("team", "")
    if not team and re.fullmatch(IdConverter.regex, asked("player", "")):
        team = str(players.filter(pk=asked("player", "")).values_list("team", flat=True).first())
    team = team if team in names else next(own, next(iter(names), ""))
    rows = players.filter(team=int(team or 0)).order_by("-is_kicker", "number")
    squads = {names[team]: {str(row.pk): row.as_value() for row in rows}} if team else {}
    return render_board(request, Surroundings(league.rules, squads, team=team), teams=names)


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


class RecordsPage(DownloadablePage):
    """The kickers of one season, or of all time."""

    template_name = "kicking/records.html"

    def __init__(self, request: LeagueRequest, number: int | None) -> None:
        super().__init__(request)
        self.number = number

    @cached_property
    def season(self) -> Season | None:
        return get_object_or_404(self.league.seasons, number=self.number) if self.number else None

    @cached_property
    def seasons(self) -> QuerySet[Season]:
        return self.league.seasons.order_by("-number").only("number", "league")

    @cached_property
    def attempts(self) -> QuerySet[Any]:
        return records.field_goal_attempts(self.league, self.season)

    @cached_property
    def page(self) -> Page[Any]:
        return self.paginate(records.totals_by_kicker(self.attempts), KICKERS_A_PAGE)

    @cached_property
    def kickers(self) -> list[tuple[Player, records.Totals]]:
        return records.with_players(self.page)

    @cached_property
    def spots(self) -> list[dict[str, int]]:
        squares = self.attempts.exclude(x=None).values("x", "y").order_by("x", "y")
        goals = Count("id", filter=Q(outcome="goal"))
        return list(squares.annotate(taken=Count("id"), goals=goals))

    @cached_property
    def spots_in_words(self) -> str:
        sentences = ["{goals} of {taken} from {x}, {y}.".format(**spot) for spot in self.spots]
        return " ".join(sentences) or "No kick has a known square."

    @cached_property
    def pitch(self) -> object:
        return facing("up")

    def download_name(self) -> str:
        return f"{self.league} kickers"

    def download_rows(self) -> Rows:
        return records.as_rows(records.with_players(records.totals_by_kicker(self.attempts)))


@league_view(Access.READER)
def kicking_records(request: LeagueRequest, number: int | None = None) -> HttpResponse:
    if not request.league.rules.kicking:
        raise Http404
    return render_kept(request, RecordsPage(request, number))
