"""The app's configuration."""

from importlib import import_module

from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "pbbl.house_rules"

    def ready(self) -> None:
        import_module("pbbl.house_rules.services.bounties")  # It has a step after each act.
