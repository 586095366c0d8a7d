"""A rule pack: all of a league's rules as one TOML file. `docs/packs.md` gives the format."""
