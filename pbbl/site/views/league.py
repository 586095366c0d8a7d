"""A league's front page and its inbox."""

from django.http import HttpResponse
from django.shortcuts import render

from pbbl.documents.sheets.writing import workbook_response
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_files import kept_file
from pbbl.leagues.models import Job
from pbbl.leagues.shared_pages import shared
from pbbl.rules import book
from pbbl.site import front_page as front
from pbbl.site import todo
from pbbl.site.workbook import sheets_of


def _next_moves(request: LeagueRequest) -> dict[str, object]:
    return todo.for_the_front_page(request.member) if request.member else {}


@league_view(Access.READER)
@shared(_next_moves)
def front_page(request: LeagueRequest) -> HttpResponse:
    return render(request, "site/front_page.html", front.contents(request.league))


@league_view(Access.READER)
@shared()
def rule_book(request: LeagueRequest) -> HttpResponse:
    rules = request.league.rules
    context = {"chapters": book.chapters(rules), "tables": book.tables(rules)}
    return render(request, "site/rule_book.html", context)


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
