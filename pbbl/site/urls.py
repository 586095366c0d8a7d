"""The addresses of the pages that span several apps, and of those outside any league."""

from django.urls import path

from pbbl.leagues.views import joining
from pbbl.site.views import (
    coaches,
    crawlers,
    fixtures,
    following,
    grounds,
    home,
    home_screen,
    invites,
    league,
    owner,
    players,
    review,
    rule_book,
    search,
    shop,
    statistics,
    teams,
    unsent_forms,
)

_FEEDS = (
    ("news.atom", "atom", "atom_feed"),
    ("fixtures.ics", "calendar", "calendar_feed"),
    ("teams/<id:team_id>/fixtures.ics", "calendar", "team_calendar_feed"),
)

urlpatterns = [
    path("", home.home, name="home"),
    path("arrive/", home.arrive, name="arrive"),
    path("admin/", home.admin, name="admin"),
    path("manifest.webmanifest", home_screen.site_manifest, name="site_manifest"),
    path("robots.txt", crawlers.robots, name="robots"),
    path("leagues/new/", joining.found, name="found_league"),
    path("accounts/new-password/<str:secret>/", joining.new_password, name="new_password"),
    path("accounts/delete/", home.delete_account, name="delete_account"),
    path("accounts/unsent/<slug:key>/", unsent_forms.unsent_form, name="unsent_form"),
    path("site/", home.site_settings, name="site_settings"),
    path("site/password-link/", owner.password_link, name="site_password_link"),
    path("site/leagues/", owner.leagues, name="site_leagues"),
    path("site/leagues/<slug:address>/take-over/", owner.take_over, name="take_over_league"),
    path("site/leagues/<slug:address>/remove/", owner.remove, name="remove_league"),
    *(
        path(
            f"feeds/<slug:token>/{route}",
            following.secret_feed,
            {"kind": kind},
            name=f"secret_{name}",
        )
        for route, kind, name in _FEEDS
    ),
]

league_urlpatterns = [
    path("", league.front_page, name="league"),
    path("manifest.webmanifest", home_screen.league_manifest, name="league_manifest"),
    path("join/<slug:token>/", invites.join, name="join"),
    path("members/<id:member_id>/return/", invites.answer_return, name="answer_return"),
    path("admin/", league.inbox, name="inbox"),
    path("inbox/", league.inbox, name="inbox_at_its_first_address"),
    path("seasons/<id:number>/review/", review.season_review, name="season_review"),
    path("league.xlsx", league.workbook, name="workbook"),
    path("rules/", rule_book.contents, name="rule_book"),
    path("rules/<slug:chapter>/", rule_book.chapter, name="rule_chapter"),
    path("follow/", following.follow, name="follow"),
    *(path(route, following.open_feed, {"kind": kind}, name=name) for route, kind, name in _FEEDS),
    path("stats/", statistics.table, name="statistics"),
    path("stats/ratings/", statistics.elo_ratings, name="ratings"),
    path("stats/head-to-head/", statistics.head_to_head, name="head_to_head"),
    path("stats/records/", statistics.records, name="records"),
    path("stats/honours/", statistics.roll_of_honour, name="honours"),
    path("stats/graveyard/", statistics.graveyard, name="graveyard"),
    path("stats/<slug:of>/", statistics.table, name="statistics_of"),
    path("teams/", teams.teams, name="teams"),
    path("grounds/", grounds.grounds, name="grounds"),
    path("teams/<id:team_id>/ground/", grounds.ground, name="ground"),
    path("teams/<id:team_id>/shop/", shop.shop, name="shop"),
    path("teams/<id:team_id>/shop/<slug:key>/", shop.item, name="shop_item"),
    path("teams/<id:team_id>/plan/", shop.planner, name="building_plan"),
    path("matches/<id:fixture_id>/", fixtures.match, name="match"),
    path("teams/mine/", teams.my_team, name="my_team"),
    path("teams/<id:team_id>/", teams.team, name="team"),
    path("teams/<id:team_id>/roster.pdf", teams.sheet, name="roster_sheet"),
    path("teams/<id:team_id>/undo/<id:change_id>/", teams.undo, name="undo_change"),
    path("players/<id:player_id>/", players.player, name="player"),
    path("players/<id:player_id>/card.jpg", players.card, name="player_card"),
    path("coaches/<id:member_id>/", coaches.coach, name="coach"),
    path("search/", search.search, name="search"),
    path("card.jpg", league.card, name="league_card"),
]
