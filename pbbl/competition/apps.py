"""The app's configuration."""

from importlib import import_module

from django.apps import AppConfig


class CompetitionConfig(AppConfig):
    name = "pbbl.competition"

    def ready(self) -> None:
        import_module("pbbl.competition.services.endings")  # It has a step after each act.
