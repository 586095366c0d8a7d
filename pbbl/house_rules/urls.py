"""The addresses of a league's own rules, catalogue, packs and bounties."""

from django.urls import include, path

from pbbl.house_rules.views import bounties, catalogue, editor, office

admin_pages = [
    path("", office.house_rules, name="house_rules"),
    path("of/<slug:holder>/new/", editor.house_rule, name="new_house_rule"),
    path("of/<slug:holder>/<slug:fingerprint>/", editor.house_rule, name="house_rule"),
    path("of/<slug:holder>/<slug:fingerprint>/pause/", office.pause, name="pause_house_rule"),
    path("catalogue/", catalogue.entries, name="own_catalogue"),
    path("catalogue/players/", catalogue.update_players, name="update_players"),
    path("catalogue/<slug:kind>/", catalogue.entries, name="catalogue_entries"),
    path("catalogue/<slug:kind>/new/", catalogue.entry, name="new_catalogue_entry"),
    path("catalogue/<slug:kind>/edit/<slug:entry>/", catalogue.entry, name="catalogue_entry"),
    path("options/", office.further_settings, name="further_settings"),
    path("payments/", office.pay_or_fine, name="pay_or_fine"),
    path("packs/", office.packs, name="packs"),
]

urlpatterns = [
    path("house-rules/", include(admin_pages)),
    path("rules.toml", office.download_pack, name="download_pack"),
    path("grounds/ideas/<id:idea_id>/rules/new/", editor.idea_rule, name="new_idea_rule"),
    path(
        "grounds/ideas/<id:idea_id>/rules/<slug:fingerprint>/", editor.idea_rule, name="idea_rule"
    ),
    path("bounties/", bounties.board, name="bounties"),
]
