"""The app's configuration."""

from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "pbbl.house_rules"

    def ready(self) -> None:
        from pbbl.house_rules.services.bounties import settle_bounties
        from pbbl.leagues.acts import act_done

        act_done.connect(settle_bounties)
