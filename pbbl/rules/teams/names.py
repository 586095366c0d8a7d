"""Made-up player names that suit a race."""

from collections.abc import Collection, Iterator

from pbbl.rules.values import Value, data_file


class _Style(Value):
    races: tuple[str, ...]
    given: str
    heads: str
    tails: str


_STYLES = {
    race: style
    for style in data_file("names.toml", dict[str, _Style]).values()
    for race in style.races
}


def made_up_names(race_key: str, seed: int, taken: Collection[str] = ()) -> Iterator[str]:
    """Yields distinct names that are not taken. The same seed gives the same series."""
    style = _STYLES.get(race_key, _STYLES["human"])
    given = style.given.split()
    heads = style.heads.split()
    tails = style.tails.split()
    rest, first = divmod(seed, len(given))
    tail, head = divmod(rest, len(heads))
    # The three lists have lengths with no common factor, so the walk visits every name once.
    for step in range(len(given) * len(heads) * len(tails)):
        surname = heads[(head + step) % len(heads)] + tails[(tail + step) % len(tails)]
        name = f"{given[(first + step) % len(given)]} {surname}"
        if name not in taken:
            yield name
