"""The addresses of a league's news, Discord settings and notifications."""

from django.urls import path

from pbbl.press.views import news, notifications

urlpatterns = [
    path("news/", news.index, name="news"),
    path("news/write/", news.write, name="write_news"),
    path("news/<id:news_id>/", news.item, name="news_item"),
    path("news/<id:news_id>/edit/", news.write, name="edit_news"),
    path("news/posts/<id:post_id>/remove/", news.remove, name="remove_post"),
    path("discord/", news.discord, name="discord"),
    path("notifications/", notifications.page, name="notifications"),
    path("notifications/<id:notification_id>/", notifications.read, name="read_notification"),
]
