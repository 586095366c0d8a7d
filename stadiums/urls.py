from django.urls import path

from stadiums.views import ground, petitions, shop

urlpatterns = [
    path("teams/<id:team_id>/ground/", ground.ground, name="ground"),
    path("teams/<id:team_id>/bills/", ground.bills, name="bills"),
    path("teams/<id:team_id>/bills/<slug:debt_id>/pay/", ground.pay, name="pay"),
    path("teams/<id:team_id>/offers/<id:offer_id>/", ground.answer, name="answer_offer"),
    path("teams/<id:team_id>/shop/", shop.shop, name="shop"),
    path("teams/<id:team_id>/shop/<slug:key>/", shop.item, name="shop_item"),
    path("teams/<id:team_id>/shop/<slug:key>/buy/", shop.buy, name="buy"),
    path("petitions/<id:petition_id>/", petitions.petition, name="petition"),
]
