"""The importers, by key, in the order in which a league should use them."""

from typing import Any

from pbbl.moving_in.importers.careers import CareerImporter
from pbbl.moving_in.importers.champions import ChampionImporter
from pbbl.moving_in.importers.grounds import GroundImporter
from pbbl.moving_in.importers.results import ResultImporter
from pbbl.moving_in.importers.rosters import RosterImporter
from pbbl.moving_in.importers.tables import TableImporter
from pbbl.moving_in.importing import Importer

_IN_ORDER: tuple[Importer[Any], ...] = (
    RosterImporter(),
    GroundImporter(),
    CareerImporter(),
    ResultImporter(),
    TableImporter(),
    ChampionImporter(),
)
IMPORTERS = {each.key: each for each in _IN_ORDER}
