from django.urls import path

from pbbl.ops import views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("demo/sign-in/", views.demo_sign_in, name="demo_sign_in"),
]
