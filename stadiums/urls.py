from django.urls import path

from stadiums.views import ground, petitions, shop

urlpatterns = [
    path("teams/<int:team_id>/ground/", ground.ground, name="ground"),
    path("teams/<int:team_id>/bills/", ground.bills, name="bills"),
    path("teams/<int:team_id>/bills/<slug:debt_id>/pay/", ground.pay, name="pay"),
    path("teams/<int:team_id>/offers/<int:offer_id>/", ground.answer, name="answer_offer"),
    path("teams/<int:team_id>/shop/", shop.shop, name="shop"),
    path("teams/<int:team_id>/shop/<slug:key>/", shop.item, name="shop_item"),
    path("teams/<int:team_id>/shop/<slug:key>/buy/", shop.buy, name="buy"),
    path("petitions/<int:petition_id>/", petitions.petition, name="petition"),
]
