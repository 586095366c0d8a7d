"""The names that other tools and later editions use."""

from pbbl.rules.values import Value, data_file


class RaceNames(Value):
    fumbbl_id: int
    names: tuple[str, ...] = ()
    positions: dict[str, tuple[str, ...]] = {}  # By our key.


class OtherNames(Value):
    races: dict[str, RaceNames]
    skills: dict[str, tuple[str, ...]]
    later_skills: tuple[str, ...]


OTHER_NAMES = data_file("other_names.toml", OtherNames)
