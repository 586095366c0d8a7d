"""The addresses of the health check, the status page and the demo's sign-in."""

from django.urls import path

from pbbl.ops import views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("site/status/", views.site_status, name="site_status"),
    path("demo/sign-in/", views.demo_sign_in, name="demo_sign_in"),
]
