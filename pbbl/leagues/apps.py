"""The app's configuration, and the `id` converter that addresses use."""

from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # Any longer would overflow the database's integers.


class LeaguesConfig(AppConfig):
    name = "pbbl.leagues"


register_converter(IdConverter, "id")
