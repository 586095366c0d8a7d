"""The addresses of a ground's shop and bills, and of petitions, prices and tables."""

from django.urls import include, path

from stadiums.views import ground, office, petitions, planning, shop

team_pages = [
    path("ground/name/", ground.rename, name="name_ground"),
    path("ground/enter/", office.enter_ground, name="enter_ground"),
    path("ground/necromancer/", ground.necromancer, name="necromancer"),
    path("ground/<id:piece>/scrap/", ground.scrap, name="scrap"),
    path("bills/", ground.bills, name="bills"),
    path("bills/<slug:debt_id>/pay/", ground.pay, name="pay"),
    path("bills/<id:bill_id>/roll/", ground.roll, name="roll_for_bill"),
    path("offers/<id:offer_id>/", ground.answer, name="answer_offer"),
    path("ideas/new/", petitions.propose, name="propose"),
    path("plan/add/", planning.wish, name="plan_upgrade"),
    path("plan/move/", planning.move, name="move_in_plan"),
    path("shop/<slug:key>/picture.svg", shop.picture, name="upgrade_picture"),
    path("shop/<slug:key>/buy/", shop.buy, name="buy"),
]

ground_pages = [
    path("petitions/", petitions.decisions, name="petitions"),
    path("petitions/<id:petition_id>/", petitions.petition, name="petition"),
    path(
        "petitions/<id:petition_id>/withdraw/",
        petitions.withdraw_petition,
        name="withdraw_petition",
    ),
    path("petitions/<id:petition_id>/reopen/", petitions.reopen, name="reopen_petition"),
    path("ideas/<id:idea_id>/", petitions.idea, name="idea"),
    path("ideas/<id:idea_id>/withdraw/", petitions.withdraw_idea, name="withdraw_idea"),
    path("prices/", office.price_list, name="catalogue"),
    path("prices/<slug:key>/", office.edit_upgrade, name="edit_upgrade"),
    path("tables/", office.tables, name="tables"),
    path("tables/edit/", office.edit_tables, name="edit_tables"),
]

urlpatterns = [
    path("teams/<id:team_id>/", include(team_pages)),
    path("admin/cost-reductions/", petitions.cost_reductions, name="cost_reductions"),
    path("grounds/", include(ground_pages)),
]
