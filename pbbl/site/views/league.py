"""A league's front page, inbox and workbook."""

from django.http import HttpResponse
from django.shortcuts import render

from pbbl.documents.sheets.writing import workbook_response
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.addresses import public_origin
from pbbl.leagues.kept_files import kept_card, kept_file
from pbbl.leagues.kept_pages import render_kept
from pbbl.leagues.models import Job
from pbbl.site import todo
from pbbl.site.cards import league_card
from pbbl.site.front_page import FrontPage
from pbbl.site.workbook import sheets_of


@league_view(Access.READER)
def front_page(request: LeagueRequest) -> HttpResponse:
    next_moves = todo.for_the_front_page(request.member) if request.member else {}
    personal = {**next_moves, "url": public_origin(request) + request.path}
    return render_kept(request, FrontPage(request), personal=personal)


@league_view(Access.READER)
def card(request: LeagueRequest) -> HttpResponse:
    return kept_card(request, lambda: league_card(request.league))


@league_view(Access.COMMISSIONER)
def inbox(request: LeagueRequest) -> HttpResponse:
    league = request.league
    context = todo.for_the_inbox(league)
    context["failed"] = league.jobs.filter(status=Job.Status.FAILED).order_by("id")[:20]
    return render(request, "site/inbox.html", context)


@league_view(Access.COMMISSIONER)
def workbook(request: LeagueRequest) -> HttpResponse:
    league = request.league
    name = f"{league} {league.today()}"
    return kept_file(league, request.path, lambda: workbook_response(name, sheets_of(league)))
