"""Carrying an import out, taking it back, and numbering the first season."""

from collections.abc import Mapping
from typing import Any

from pbbl.core.digests import digest
from pbbl.core.refusals import Refused
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.models import Act
from pbbl.moving_in import numbering
from pbbl.moving_in.importers import IMPORTERS
from pbbl.moving_in.models import Import
from pbbl.moving_in.names import clear_away
from pbbl.rules.words import counted


@once_per_key("move_in")
def move_in(
    act: Act, *, kind: str, rows: list[Any], answers: Mapping[str, str], shown: str
) -> None:
    """Imports what a file's rows say, if the preview whose digest was `shown` still holds."""
    require_commissioner(act)
    importer = IMPORTERS[kind]
    questions = ImportQuestions(answers)
    steps = importer.plan(rows, act.league, questions)
    if questions.open or digest(steps) != shown:
        raise Refused("Something has changed since that preview. Check it, and accept again.")
    if faulty := next((step for step in steps if step.problem), None):
        raise Refused(f"{faulty.text}: {faulty.problem}")
    new = [step.what for step in steps if step.is_new]
    if not new:
        raise Refused("All of it is here already.")
    record = act.league.imports.create(act=act, kind=kind)
    importer.carry_out(act, record, new)
    record.save()
    act.describe(f"Brought in {counted(len(new), *importer.unit)}.", act.league.url("league"))


@once_per_key("take_back_import")
def take_back_import(act: Act, *, record: Import) -> None:
    require_commissioner(act, record.league_id)
    record = fresh(record)
    Import.objects.filter(pk=record.pk).delete()
    IMPORTERS[record.kind].take_back(act, record)
    clear_away(act, record)
    act.describe(f"Took back: {record}", act.league.url("league"))


@once_per_key("renumber_season")
def renumber_season(act: Act, *, number: int) -> None:
    require_commissioner(act)
    season = numbering.first_own_season(act.league)
    numbering.renumber(act.league, number)
    act.describe(f"{season} is now Season {number}.", act.league.url("season", number))
