"""The names of the months in the languages that a spreadsheet may write them in."""

from pbbl.documents.sheets.tables import plain

# English, German, French, Spanish, Italian, Portuguese, Dutch and Scandinavian.
_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt marts",
    "april avril abril aprile",
    "may mai mayo maggio maio mei maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro desember",
)
_BY_BEGINNING = {
    plain(name)[:length]: number
    for number, names in enumerate(_NAMES, start=1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # Juin or juillet.
}


def month_called(word: str) -> int | None:
    """Returns the number of a month, given its name or its first three or more letters."""
    return _BY_BEGINNING.get(plain(word))
