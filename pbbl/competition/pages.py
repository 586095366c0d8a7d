"""What pages share that show one season, or that can be narrowed to one competition."""

from django.http import Http404
from django.utils.functional import cached_property

from matches.models import Competition
from pbbl.competition.queries import MAIN_FIRST, latest_released
from pbbl.leagues.access import LeagueRequest
from pbbl.leagues.kept_pages import KeptPage
from pbbl.leagues.models import Season


class CompetitionChoicePage(KeptPage):
    """A page that includes `competition/choices.html`, and reads `?competition=`."""

    def season_of_the_choices(self) -> Season | None:
        raise NotImplementedError

    @cached_property
    def released(self) -> list[Competition]:
        """The season's competitions, the main one first."""
        season = self.season_of_the_choices()
        if season is None:
            return []
        return list(season.competitions.filter(is_released=True).order_by(*MAIN_FIRST))

    @cached_property
    def competitions(self) -> list[Competition]:
        """Those to choose between. A season with only one has none."""
        return [each for each in self.released if each.shares_its_season]

    @cached_property
    def chosen_competition(self) -> Competition | None:
        if asked := self.query.get("competition"):
            return next((each for each in self.competitions if str(each.pk) == asked), None)
        return None


class SeasonPage(CompetitionChoicePage):
    """A page of the season with this number, or of the latest released one."""

    def __init__(self, request: LeagueRequest, number: int | None) -> None:
        super().__init__(request)
        self.number = number

    @cached_property
    def seasons(self) -> list[Season]:
        seasons = self.league.seasons.select_related("contingent_leaders").defer("final_rules")
        return list(seasons.order_by("number"))

    @cached_property
    def season(self) -> Season:
        asked = [each for each in self.seasons if self.number in (None, each.number)]
        if not asked:
            raise Http404
        return latest_released(asked)

    def season_of_the_choices(self) -> Season:
        return self.season
